package dev.oarlock.ocr.internal.models;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.CancelledException;
import dev.oarlock.core.Engine;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.graph.Graph;
import dev.oarlock.hub.Hub;
import dev.oarlock.ocr.internal.recognize.Ctc;
import dev.oarlock.vision.shared.PictureModel;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** The loaded models of one pipeline. */
public final class ModelSet implements AutoCloseable {
  /** In the order in which a page meets them. */
  public enum Role {
    PAGES,
    UNWARPER,
    DETECTOR,
    LINES,
    RECOGNIZER
  }

  private final Map<Role, PictureModel> loaded = new ConcurrentSkipListMap<>();

  /** Fetches them one after the other, and then loads them side by side. */
  public ModelSet(Engine engine, Hub hub, ModelChoice choice) {
    Map<Role, Supplier<PictureModel>> loaders = new LinkedHashMap<>();
    loaders.put(Role.DETECTOR, loader(engine, hub, choice.detector(), graph -> graph));
    loaders.put(Role.RECOGNIZER, loader(engine, hub, choice.recognizer(), Ctc::winnersOnly));
    choice
        .lines()
        .ifPresent(name -> loaders.put(Role.LINES, loader(engine, hub, name, graph -> graph)));
    choice
        .pages()
        .ifPresent(name -> loaders.put(Role.PAGES, loader(engine, hub, name, graph -> graph)));
    choice
        .unwarper()
        .ifPresent(name -> loaders.put(Role.UNWARPER, loader(engine, hub, name, graph -> graph)));
    List<Future<?>> loading = new ArrayList<>();
    try (ExecutorService threads =
        Executors.newFixedThreadPool(
            engine.settings().threads() * engine.settings().trainerCount())) {
      loaders.forEach(
          (role, loader) -> loading.add(threads.submit(() -> loaded.put(role, loader.get()))));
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

  private static Supplier<PictureModel> loader(
      Engine engine, Hub hub, String name, UnaryOperator<Graph> edit) {
    if (Starter.has(name)) {
      return () -> Starter.load(engine, name, edit);
    }
    try {
      Path path = hub.locate(name);
      return () -> PictureModel.load(engine, path, edit);
    } catch (ServiceUnavailableException | BadModelException e) {
      if (new File(name).exists()) {
        throw e;
      }
      String advice =
          e.getMessage()
              + ". Without a hub, try --model starter, or name local models with --det and --rec";
      throw e instanceof BadModelException
          ? new BadModelException(advice, e)
          : new ServiceUnavailableException(advice, e);
    }
  }

  public Collection<PictureModel> all() {
    return loaded.values();
  }

  public Optional<PictureModel> get(Role role) {
    return Optional.ofNullable(loaded.get(role));
  }

  @Override
  public void close() {
    loaded.values().forEach(PictureModel::close);
  }
}
