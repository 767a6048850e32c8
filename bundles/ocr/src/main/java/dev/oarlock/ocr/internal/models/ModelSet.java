package dev.oarlock.ocr.internal.models;

import java.util.Collection;

import java.util.ArrayList;
import dev.oarlock.core.BadModelException;
import dev.oarlock.core.CancelledException;
import java.util.concurrent.ConcurrentHashMap;
import dev.oarlock.core.Engine;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.io.File;
import java.util.concurrent.Future;
import dev.oarlock.hub.Hub;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.nio.file.Path;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.core.ServiceUnavailableException;
import java.util.stream.Stream;
import java.util.function.Supplier;

/** The loaded models of one pipeline. */
public final class ModelSet implements AutoCloseable {
  private final Map<String, PictureModel> loaded = new ConcurrentHashMap<>();

  /** Fetches them one after the other, and then loads them side by side. */
  public ModelSet(Engine engine, Hub hub, ModelChoice choice) {
    Map<String, Supplier<PictureModel>> loaders = new LinkedHashMap<>();
    Stream.of(Optional.of(choice.detector()), Optional.of(choice.recognizer()), choice.lines(), choice.pages())
        .flatMap(Optional::stream)
        .forEach(name -> loaders.computeIfAbsent(name, _ -> loader(engine, hub, name)));
    List<Future<?>> loading = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(engine.settings().threads() * engine.settings().trainerCount())) {
      loaders.forEach((name, loader) -> loading.add(threads.submit(() -> loaded.put(name, loader.get()))));
    }
    for (Future<?> load : loading) {
      if (load.state() != Future.State.SUCCESS) {
        close();
        switch (load.isDone() ? load.exceptionNow() : null) {
          case RuntimeException e -> throw e;
          case Error e -> throw e;
          case null, default -> throw new CancelledException("loading was interrupted");
        }
      }
    }
  }

  private static Supplier<PictureModel> loader(Engine engine, Hub hub, String name) {
    if (Starter.has(name)) {
      return () -> Starter.load(engine, name);
    }
    try {
      Path path = hub.locate(name);
      return () -> PictureModel.load(engine, path);
    } catch (ServiceUnavailableException | BadModelException e) {
      if (new File(name).exists()) {
        throw e;
      }
      String advice = e.getMessage() + ". Without a hub, try --model starter, or name local models with --det and --rec";
      throw e instanceof BadModelException ? new BadModelException(advice, e) : new ServiceUnavailableException(advice, e);
    }
  }

  public Collection<PictureModel> all() { return loaded.values(); }

public PictureModel get(String name) {
    return Objects.requireNonNull(loaded.get(name));
  }

  @Override
  public void close() {
    loaded.values().forEach(PictureModel::close);
  }
}
