package dev.oarlock.itests.osgi;

import dev.oarlock.itests.support.Checkout;
import dev.oarlock.launcher.Features;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** Pax Exam's options for a framework with one feature, and no launcher. */
final class Container {
  private Container() {}

  static Option[] with(String feature, Option... more) throws IOException {
    Features features = new Features(Checkout.HOME);
    List<Option> options = new ArrayList<>(List.of(more));
    options.add(CoreOptions.junitBundles());
    options.add(
        CoreOptions.systemProperty("org.ops4j.pax.logging.DefaultServiceLog.level").value("WARN"));
    features
        .bundles(feature)
        .forEach(jar -> options.add(CoreOptions.bundle(jar.toUri().toString())));
    features
        .frameworkProperties(feature)
        .forEach((key, value) -> options.add(CoreOptions.frameworkProperty(key).value(value)));
    return options.toArray(Option[]::new);
  }

  static Bundle bundle(BundleContext context, String name) {
    return Arrays.stream(context.getBundles())
        .filter(bundle -> name.equals(bundle.getSymbolicName()))
        .findFirst()
        .orElseThrow();
  }
}
