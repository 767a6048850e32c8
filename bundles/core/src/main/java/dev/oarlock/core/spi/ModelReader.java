package dev.oarlock.core.spi;

/** Turns a model's files into a graph. */
public interface ModelReader extends Provider {
  ModelSource read(Path model, Providers providers);
}
