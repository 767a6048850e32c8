package dev.oarlock.itests.osgi;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.oarlock.core.Engine;
import dev.oarlock.core.EngineFactory;
import dev.oarlock.core.Model;
import dev.oarlock.core.ServiceUnavailableException;
import dev.oarlock.core.Settings;
import dev.oarlock.core.spi.Gpu;
import dev.oarlock.itests.gpu.StandIn;
import dev.oarlock.itests.gpu.StandInBuild;
import dev.oarlock.itests.support.Checkout;
import dev.oarlock.itests.support.Digits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** One test, since a process that has found a driver never loses it again. */
@RunWith(PaxExam.class)
public class GpuBundleIT {
  private static final Settings ON = Settings.defaults().withUseGpu(true);

  @Inject BundleContext context;
  @Inject EngineFactory engines;

  @Configuration
  public Option[] options() throws IOException {
    return Container.with(
        "gpu",
        CoreOptions.systemProperty("stand-in")
            .value(StandInBuild.canBuild() ? StandInBuild.library().toString() : ""));
  }

  @Test
  public void absentThenWithoutADriverThenOffThenOn() throws Exception {
    Bundle gpu = Container.bundle(context, "dev.oarlock.ops.gpu");
    gpu.stop();
    assertRefused("dev.oarlock.ops.gpu is not installed");

    gpu.start();
    try (Engine engine = engines.open(ON)) {
      org.junit.Assume.assumeTrue(
          "skipped: this machine has a GPU",
          engine.providers().all(Gpu.class).getFirst().whyUnavailable(ON).isPresent());
    }
    assertRefused("no NVIDIA driver");

    org.junit.Assume.assumeFalse(
        "skipped: g++ is not installed", System.getProperty("stand-in").isEmpty());
    StandIn driver = new StandIn(Path.of(System.getProperty("stand-in")));
    try (Engine engine = engines.open(Settings.defaults())) {
      Digits.assertRuns(engine, Checkout.DIGITS);
      assertEquals(0, driver.get("cuDriverGetVersion") + driver.get("cuInit"));
    }

    try (Engine engine = engines.open(ON)) {
      Model model = engine.load(Checkout.DIGITS);
      Digits.assertRight(model.run(Digits.input()));
      assertTrue(driver.get("cuLaunchKernel") > 0 && driver.get("bytes") > 0);
      gpu.update();
      Digits.assertRight(model.run(Digits.input()));
      gpu.stop();
      assertEquals(List.of(0L, 0L), List.of(driver.get("bytes"), driver.get("handles")));
    }
  }

  private void assertRefused(String cause) {
    try (Engine engine = engines.open(ON)) {
      String message =
          assertThrows(ServiceUnavailableException.class, () -> engine.load(Checkout.DIGITS))
              .getMessage();
      assertTrue(message, message.startsWith("cannot use the GPU: " + cause));
    }
  }
}
