package dev.oarlock.itests.master;

import dev.oarlock.itests.support.Checkout;
import dev.oarlock.launcher.Features;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.ops4j.pax.exam.CoreOptions;
import org.ops4j.pax.exam.Option;

/** Pax Exam's options for the master's feature. */
final class Frameworks {
  static final Path MAPS = Path.of("/proc/self/maps");
  static final String GO_BUNDLE = "dev.oarlock.master.go";

  private Frameworks() {}

  static Option[] options(boolean withLibrary) throws IOException {
    Features features = new Features(Checkout.HOME);
    List<Option> options = new ArrayList<>(List.of(CoreOptions.junitBundles()));
    for (Path jar : features.bundles("master")) {
      boolean isStripped = !withLibrary && jar.getFileName().toString().startsWith(GO_BUNDLE);
      options.add(CoreOptions.bundle((isStripped ? withoutGo(jar) : jar).toUri().toString()));
    }
    features
        .frameworkProperties("master")
        .forEach((key, value) -> options.add(CoreOptions.frameworkProperty(key).value(value)));
    return options.toArray(Option[]::new);
  }

  private static Path withoutGo(Path jar) throws IOException {
    Path stripped = Path.of("target/master-without-go.jar");
    try (ZipInputStream in = new ZipInputStream(Files.newInputStream(jar));
        ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(stripped))) {
      for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
        if (!entry.getName().startsWith("native/")) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          in.transferTo(out);
        }
      }
    }
    return stripped;
  }
}
