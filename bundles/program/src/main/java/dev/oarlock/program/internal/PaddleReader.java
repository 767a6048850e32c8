package dev.oarlock.program.internal;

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
