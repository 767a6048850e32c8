package dev.oarlock.core.internal;

/** An engine over a registry. */
public final class DefaultEngine implements Engine {
  private final Registry registry;
  private final Settings settings;
  private final Workers workers;
  private final Set<DefaultModel> models = ConcurrentHashMap.newKeySet();
  private final Runnable onRegistryChange = () -> models.forEach(DefaultModel::dropIfStale);
  private volatile boolean closed;

  public DefaultEngine(Registry registry, Settings settings) {
    this.registry = registry;
    this.settings = settings;
    this.workers = new Workers(settings.threads());
    registry.addListener(onRegistryChange);
  }

  @Override
  public Model load(Path model) {
    Providers providers = registry.current();
    providers.best(Device.class).ifPresent(device -> device.warmUp(settings, providers));
    ModelSource source = read(model);
    try {
      return load(source);
    } catch (UnsupportedOperatorException e) {
      throw e.at("cannot run " + model);
    }
  }

  @Override
  public Model load(ModelSource source) {
    DefaultModel model = new DefaultModel(this, source);
    models.add(model);
    boolean loaded = false;
    try {
      if (closed) {
        throw new ServiceUnavailableException("the engine is closed");
      }
      model.compile();
      loaded = true;
      return model;
    } finally {
      if (!loaded) {
        model.close();
      }
    }
  }

  @Override
  public ModelReport inspect(Path model) {
    return Inspection.of(read(model), registry.current());
  }

  private ModelSource read(Path model) {
    Providers providers = registry.current();
    return providers
        .best(ModelReader.class)
        .orElseThrow(() -> new ServiceUnavailableException("nothing reads model files: dev.oarlock.program is not installed"))
        .read(model, providers);
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public Providers providers() {
    return registry.current();
  }

  Workers workers() {
    return workers;
  }

  void forget(DefaultModel model) {
    models.remove(model);
  }

  @Override
  public void close() {
    closed = true;
    registry.removeListener(onRegistryChange);
    models.forEach(DefaultModel::close);
    workers.close();
  }
}
