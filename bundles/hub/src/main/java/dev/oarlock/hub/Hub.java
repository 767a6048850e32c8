package dev.oarlock.hub;

import dev.oarlock.core.BadInputException;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.core.io.ClassPath;
import dev.oarlock.hub.internal.Archives;
import dev.oarlock.hub.internal.Cache;
import dev.oarlock.hub.internal.Download;
import dev.oarlock.hub.internal.HubSettings;
import dev.oarlock.hub.internal.ModelName;
import dev.oarlock.hub.internal.Sources;
import dev.oarlock.hub.shared.Locations;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds a model's files: on the disk, on the class path, in an archive, or by its name on a model
 * hub. Safe for any number of threads and processes.
 */
public final class Hub {
  private final HubSettings settings;
  private final Sources sources;
  private final DownloadListener listener;

  private Hub(HubSettings settings, Sources sources, DownloadListener listener) {
    this.settings = settings;
    this.sources = sources;
    this.listener = listener;
  }

  /** Takes the cache, the hub, its token and the proxies from the process's environment. */
  public static Hub fromEnvironment() {
    return withVariables(System.getenv());
  }

  /** As if the process had these environment variables and no others. */
  public static Hub withVariables(Map<String, String> variables) {
    HubSettings settings = new HubSettings(Map.copyOf(variables));
    return new Hub(settings, new Sources(settings), (_, _, _, _) -> {});
  }

  /** The same hub, telling this listener how its downloads go. */
  public Hub withListener(DownloadListener other) {
    return new Hub(settings, sources, other);
  }

  /**
   * The path to give to {@code Engine.load}. Only an official model's name, or {@code
   * hf:OWNER/NAME}, is ever downloaded, and only if no file has that name and no jar on the class
   * path has it packed. {@code classpath:NAME} is a folder or an archive on the class path.
   *
   * @throws ServiceUnavailableException if the model is not cached, and cannot be fetched now
   * @throws BadModelException if the hub has no such model, or an archive is broken
   */
  public Path locate(String model) {
    Optional<ModelName> name = ModelName.parse(model);
    try {
      if (name.isPresent() && !new File(model).exists()) {
        return fetch(name.get());
      }
      Path path = Locations.path(model);
      return Archives.isArchive(path) ? unpack(path) : path;
    } catch (IOException e) {
      throw cacheFailure("put " + model + " into", e);
    }
  }

  /**
   * Unpacks a {@code .tar} or {@code .tar.gz} of one model into the cache, and returns its folder.
   * The stream is read to its end, and left open.
   *
   * @throws BadModelException if it is no such archive
   */
  public Path unpack(InputStream archive) {
    try {
      Path file = Files.createTempFile("oarlock-stream", ".tar");
      try {
        Archives.save(archive, file);
        return unpack(file);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw cacheFailure("put the stream into", e);
    }
  }

  /**
   * What is in the cache, and then what PaddleX has downloaded; each kind in the order of names.
   */
  public List<CachedModel> list() {
    try {
      return new Inventory(cache(), settings.paddleXModels()).models();
    } catch (IOException e) {
      throw cacheFailure("list", e);
    }
  }

  /**
   * Deletes a model from the cache, by a name that {@link #list} gives. Those who have it loaded
   * can go on.
   *
   * @return the bytes that were freed
   * @throws BadInputException if the cache has no such model
   */
  public long remove(String model) {
    try {
      return new Inventory(cache(), settings.paddleXModels()).remove(model);
    } catch (IOException e) {
      throw cacheFailure("remove " + model + " from", e);
    }
  }

  private Path fetch(ModelName name) throws IOException {
    Optional<Path> known =
        ClassPath.find(Locations.PACKED + name.key()).or(() -> cache().find(name.key()));
    if (known.isPresent()) {
      return known.get();
    }
    Path ofPaddleX = settings.paddleXModels().resolve(name.name());
    if (name.isOfficial() && Files.isDirectory(ofPaddleX)) {
      return ofPaddleX;
    }
    Optional<String> offline = settings.offlineBy();
    if (offline.isPresent()) {
      throw new ServiceUnavailableException(
          name + " is not in the cache, and " + offline.get() + " forbids downloads");
    }
    return cache().fill(name.key(), scratch -> sources.fetch(name, new Relay(listener), scratch));
  }

  private record Relay(DownloadListener listener) implements Download.Progress {
    @Override
    public void progressed(String model, String file, long done, long total) {
      listener.progressed(model, file, done, total);
    }

    @Override
    public void waiting(String model, String host, Duration pause) {
      listener.waiting(model, host, pause);
    }
  }

  private Path unpack(Path archive) throws IOException {
    return cache()
        .fill(
            Inventory.ARCHIVES + Archives.fingerprint(archive),
            scratch -> Archives.unpack(archive, scratch));
  }

  private Cache cache() {
    return new Cache(settings.cache());
  }

  private ServiceUnavailableException cacheFailure(String action, IOException cause) {
    return new ServiceUnavailableException(
        "cannot %s the cache %s: %s; OARLOCK_CACHE names another folder"
            .formatted(action, settings.cache(), AtomicFiles.reason(cause)),
        cause);
  }
}
