package dev.oarlock.features;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Warns, in one line, of the operators for which no bundle of the distribution has a GPU kernel.
 */
public final class GpuCoverage {
  private static final String NAMESPACE = "dev.oarlock.operator";

  private GpuCoverage() {}

  public static void main(String[] arguments) throws IOException {
    List<String> headers = new ArrayList<>();
    for (URL manifest :
        Collections.list(GpuCoverage.class.getClassLoader().getResources(JarFile.MANIFEST_NAME))) {
      URLConnection connection = manifest.openConnection();
      connection.setUseCaches(false);
      try (InputStream in = connection.getInputStream()) {
        headers.add(
            Objects.toString(
                new Manifest(in).getMainAttributes().getValue("Provide-Capability"), ""));
      }
    }
    warning(headers).ifPresent(line -> System.out.println("[WARNING] " + line));
  }

  static Optional<String> warning(List<String> capabilityHeaders) {
    Set<String> wanted = new TreeSet<>();
    Set<String> provided = new HashSet<>();
    // No value of these capabilities holds a comma, a semicolon or a quote.
    for (String clause : String.join(",", capabilityHeaders).replace("\"", "").split(",", -1)) {
      List<String> parts = List.of(clause.split(";", -1));
      for (String part : parts) {
        if (part.startsWith(NAMESPACE + "=") && !parts.contains("cpu-only=true")) {
          (parts.contains("device=gpu") ? provided : wanted)
              .add(part.substring(NAMESPACE.length() + 1));
        }
      }
    }
    wanted.removeAll(provided);
    return wanted.isEmpty()
        ? Optional.empty()
        : Optional.of(wanted.size() + " operators have no GPU kernel: " + String.join(" ", wanted));
  }
}
