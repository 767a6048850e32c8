package dev.oarlock.core;

/** The OSGi service that opens engines over the installed bundles. */
public interface EngineFactory {
  Engine open(Settings settings);
}
