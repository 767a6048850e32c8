package dev.oarlock.core.internal.osgi;

import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The {@link Engine} service, which all bundles share. */
@Component
public final class SharedEngineComponent implements Engine {
  private final Engine engine;

  @Activate
  public SharedEngineComponent(@Reference EngineFactory factory) {
    engine = factory.open(Settings.defaults());
  }

  @Deactivate
  void deactivate() {
    engine.close();
  }

  @Override
  public Model load(Path model) {
    return engine.load(model);
  }

  @Override
  public Model load(ModelSource source) {
    return engine.load(source);
  }

  @Override
  public ModelReport inspect(Path model) {
    return engine.inspect(model);
  }

  @Override
  public Settings settings() {
    return engine.settings();
  }

  @Override
  public Providers providers() {
    return engine.providers();
  }

  /** Does nothing: one user must not close the engine under the others. */
  @Override
  public void close() {}
}
