package dev.oarlock.core.internal.osgi;

import dev.oarlock.core.Engine;
import dev.oarlock.core.EngineFactory;
import dev.oarlock.core.Model;
import dev.oarlock.core.ModelReport;
import dev.oarlock.core.Precision;
import dev.oarlock.core.Settings;
import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.spi.Providers;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntConsumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The {@link Engine} service, which all bundles share. A new configuration replaces it. */
@Component(configurationPid = EngineFactory.CONFIGURATION_PID)
public final class SharedEngineComponent implements Engine {
  private final Engine engine;

  @Activate
  public SharedEngineComponent(
      @Reference EngineFactory factory, Map<String, Object> configuration) {
    engine = factory.open(Settings.fromEnvironment().withConfiguration(configuration));
  }

  @Deactivate
  void deactivate() {
    engine.close();
  }

  @Override
  public Model load(Path model, Precision suited) {
    return engine.load(model, suited);
  }

  @Override
  public Model load(InputStream program, InputStream weights) {
    return engine.load(program, weights);
  }

  @Override
  public Model load(ModelSource source, Precision suited) {
    return engine.load(source, suited);
  }

  @Override
  public Model loadWaiting(Path model) {
    return engine.loadWaiting(model);
  }

  @Override
  public ModelReport inspect(Path model) {
    return engine.inspect(model);
  }

  @Override
  public void sideBySide(int count, IntConsumer job) {
    engine.sideBySide(count, job);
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
