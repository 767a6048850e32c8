package dev.oarlock.itests.gpu;

import dev.oarlock.core.Engine;
import dev.oarlock.core.Settings;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** This machine's GPU, or else the stand-in, for the tests of one class. */
final class AnyGpu implements AutoCloseable {
  static final boolean IS_REAL = Files.exists(Path.of("/dev/nvidiactl"));

  private final Optional<StandIn> standIn;
  private final Engine engine;

  AnyGpu() throws IOException {
    standIn = IS_REAL ? Optional.empty() : Optional.of(new StandIn(StandInBuild.library()));
    engine = Engine.open(Settings.defaults().withUseGpu(true));
    // A real context is slow to make, and lives as long as any model does.
    engine.load(Checkout.DIGITS).run(Digits.input());
  }

  Optional<StandIn> standIn() {
    return standIn;
  }

  @Override
  public void close() {
    engine.close();
  }
}
