package dev.oarlock.core;

import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.spi.Providers;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ServiceLoader;
import java.util.function.IntConsumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Loads models, and owns the threads that run them. Safe for any number of threads.
 *
 * <p>On a class path, call {@link #open()}. In OSGi, use the {@code Engine} service, or the {@link
 * EngineFactory} service for an engine with settings of its own.
 */
@ProviderType
public interface Engine extends AutoCloseable {
  /** Opens an engine over the Oarlock jars on the class path, set as the environment says. */
  static Engine open() {
    return open(Settings.fromEnvironment());
  }

  /** The same, with these settings. */
  static Engine open(Settings settings) {
    return ServiceLoader.load(EngineFactory.class, Engine.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new ServiceUnavailableException(
                    "the class path lacks the META-INF/services entries of Oarlock's jars"))
        .open(settings);
  }

  /**
   * Loads a model from its folder or its program file.
   *
   * @throws BadModelException if the files are missing or broken
   * @throws UnsupportedOperatorException naming everything in the model that cannot be run
   */
  default Model load(Path model) {
    return load(model, Precision.FULL);
  }

  /** The same, at the precision that suits the task, unless the settings name one. */
  Model load(Path model, Precision suited);

  /**
   * Loads a model from the content of its program file and of its one file of weights. Both are
   * read to their ends and left open, and nothing touches the disk.
   */
  Model load(InputStream program, InputStream weights);

  /**
   * Loads a model whose operators need not be installed yet. Until they are, a run throws an {@link
   * UnsupportedOperatorException} that names them; see {@link Model#awaitReady}.
   */
  Model loadWaiting(Path model);

  /** Loads a graph that was built or edited in memory. */
  default Model load(ModelSource source) {
    return load(source, Precision.FULL);
  }

  /** The same, at the precision that suits the task, unless the settings name one. */
  Model load(ModelSource source, Precision suited);

  /** Describes a model, also one that cannot be run or has no weights. */
  ModelReport inspect(Path model);

  /**
   * Does jobs 0 to {@code count - 1} on the threads that one run would have, and waits for them.
   * Where there are jobs enough, each has one thread for all its runs, which for small inputs is
   * faster than sharing out each run. Once a job has thrown, no other begins, and this throws that.
   */
  void sideBySide(int count, IntConsumer job);

  /** The settings that it was opened with. */
  Settings settings();

  /** What the installed bundles provide at this moment. */
  Providers providers();

  /** Closes every model of this engine. Runs that have begun still finish. */
  @Override
  void close();
}
