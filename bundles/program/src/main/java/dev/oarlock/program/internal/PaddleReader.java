package dev.oarlock.program.internal;

import dev.oarlock.core.graph.ModelSource;
import dev.oarlock.core.spi.ModelReader;
import dev.oarlock.core.spi.Providers;
import dev.oarlock.core.spi.Provides;
import java.nio.file.Path;

/** Gives the engine Paddle's models. */
@Provides
public final class PaddleReader implements ModelReader {
  @Override
  public String name() {
    return "paddle";
  }

  @Override
  public ModelSource read(Path model, Providers providers) {
    return StoredModel.read(model, new Formats(providers)).toSource();
  }
}
