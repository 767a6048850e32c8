package dev.oarlock.itests.osgi;

import static org.junit.Assert.assertEquals;

import dev.oarlock.itests.support.Checkout;
import dev.oarlock.launcher.Features;
import org.junit.Test;
import org.ops4j.pax.exam.ExamSystem;
import org.ops4j.pax.exam.TestAddress;
import org.ops4j.pax.exam.TestContainer;
import org.ops4j.pax.exam.TestProbeBuilder;
import org.ops4j.pax.exam.spi.PaxExamRuntime;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** Starts each feature in a framework of its own. */
public class FeaturesIT {
  @Test
  public void everyBundleOfEachFeatureStarts() throws Exception {
    for (String feature : new Features(Checkout.HOME).names()) {
      ExamSystem exam = PaxExamRuntime.createTestSystem(Container.with(feature));
      TestProbeBuilder probe = exam.createProbe();
      TestAddress check = probe.addTest(Probe.class, "allAreActive");
      TestContainer container = PaxExamRuntime.createContainer(exam).start();
      try {
        container.installProbe(probe.build().getStream());
        container.call(check);
      } finally {
        container.stop();
      }
    }
  }

  /** Runs inside the framework. */
  public static class Probe {
    @Test
    public void allAreActive() {
      for (Bundle bundle : FrameworkUtil.getBundle(Probe.class).getBundleContext().getBundles()) {
        assertEquals(bundle.getSymbolicName(), Bundle.ACTIVE, bundle.getState());
      }
    }
  }
}
