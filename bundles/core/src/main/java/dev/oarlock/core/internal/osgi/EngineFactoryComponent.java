package dev.oarlock.core.internal.osgi;

import dev.oarlock.core.Engine;
import dev.oarlock.core.EngineFactory;
import dev.oarlock.core.Settings;
import dev.oarlock.core.internal.DefaultEngine;
import dev.oarlock.core.internal.Registry;
import dev.oarlock.core.spi.Extension;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Keeps the registry in step with the extension services that come and go. */
@Component(immediate = true)
public final class EngineFactoryComponent implements EngineFactory {
  private final Registry registry = new Registry();

  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  void addExtension(Extension extension) {
    registry.add(extension);
  }

  void removeExtension(Extension extension) {
    registry.remove(extension);
  }

  @Override
  public Engine open(Settings settings) {
    return new DefaultEngine(registry, settings);
  }
}
