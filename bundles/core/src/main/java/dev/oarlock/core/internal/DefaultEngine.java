package dev.oarlock.core.internal;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Model;
import dev.oarlock.core.ModelReport;
import dev.oarlock.core.Precision;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.UnsupportedOperatorException;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.internal.run.Trainers;
import dev.oarlock.core.spi.Budget;
import dev.oarlock.core.spi.Device;
import dev.oarlock.core.spi.ModelReader;
import dev.oarlock.core.spi.Providers;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/** An engine over a registry. */
public final class DefaultEngine implements Engine {
  private final Registry registry;
  private final Settings settings;
  private final Trainers trainers;
  private final Budget budget;
  private final Set<DefaultModel> models = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public DefaultEngine(Registry registry, Settings settings) {
    this.registry = registry;
    this.settings = settings;
    this.trainers = new Trainers(settings);
    this.budget = new Budget(settings);
    registry.attach(this);
  }

  void registryChanged() {
    models.forEach(DefaultModel::reconsider);
  }

  /** A device that has failed may be past use, and must then leave the registry. */
  void deviceFailed() {
    registry.probeAgain();
  }

  @Override
  public Model load(Path model, Precision suited) {
    Providers providers = registry.current();
    providers.best(Device.class).ifPresent(device -> device.warmUp(settings, providers));
    ModelSource source = read(model);
    try {
      return load(source, suited);
    } catch (UnsupportedOperatorException e) {
      throw e.at("cannot run " + model);
    }
  }

  @Override
  public Model load(InputStream program, InputStream weights) {
    Providers providers = registry.current();
    return load(reader(providers).read(program, weights, providers));
  }

  @Override
  public Model load(ModelSource source, Precision suited) {
    DefaultModel model = register(source, settings.withPrecision(settings.precisionOr(suited)));
    try {
      model.compile();
      return model;
    } catch (RuntimeException | Error e) {
      model.close();
      throw e;
    }
  }

  @Override
  public Model loadWaiting(Path model) {
    return register(read(model), settings);
  }

  private DefaultModel register(ModelSource source, Settings chosen) {
    DefaultModel model = new DefaultModel(this, source, chosen);
    models.add(model);
    if (closed) {
      model.close();
      throw new ServiceUnavailableException("the engine is closed");
    }
    return model;
  }

  @Override
  public ModelReport inspect(Path model) {
    return Inspection.of(read(model), registry.current(), settings);
  }

  private ModelSource read(Path model) {
    Providers providers = registry.current();
    return reader(providers).read(model, providers);
  }

  private static ModelReader reader(Providers providers) {
    return providers
        .best(ModelReader.class)
        .orElseThrow(
            () ->
                new ServiceUnavailableException(
                    "nothing reads model files: dev.oarlock.program is not installed"));
  }

  @Override
  public void sideBySide(int count, IntConsumer job) {
    trainers().sideBySide(count, job);
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Providers providers() {
    return registry.current();
  }

  Budget budget() {
    return budget;
  }

  Trainers trainers() {
    return trainers;
  }

  void forget(DefaultModel model) {
    models.remove(model);
  }

  @Override
  public void close() {
    closed = true;
    models.forEach(DefaultModel::close);
    trainers.close();
    registry.detach(this);
  }
}
