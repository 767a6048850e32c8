package dev.oarlock.core.spi;

import dev.oarlock.core.graph.ModelSource;
import java.nio.file.Path;

/** Turns a model's files into a graph. */
public interface ModelReader extends Provider {
  ModelSource read(Path model, Providers providers);
}
