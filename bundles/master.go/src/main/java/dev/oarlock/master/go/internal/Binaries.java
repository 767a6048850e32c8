package dev.oarlock.master.go.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.oarlock.core.ServiceUnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** What Go has compiled into this bundle, if anything. */
final class Binaries {
  static final String PROGRAM = "oarlock-master";
  static final String LIBRARY = "liboarlock-master";

  private Binaries() {}

  /** A file in a private folder. It can be deleted once it is loaded or running. */
  record Unpacked(Path file) implements AutoCloseable {
    @Override
    public void close() {
      try {
        Files.delete(file);
        Files.delete(Objects.requireNonNull(file.getParent()));
      } catch (IOException _) {
        // Windows keeps what is in use; the system clears its temporary folder.
      }
    }
  }

  /** Looks at the bundle's entries, and loads nothing. */
  static Optional<String> whyMissing() {
    if (!has(LIBRARY) || !has(PROGRAM)) {
      return Optional.of(
          text("absent.txt")
              .orElse(
                  "its Go part has not been compiled; in a checkout, './oarlock master' or './mvnw package' does that where Go is installed"));
    }
    String built = text("platform.txt").orElse("another system");
    return built.equals(platform())
        ? Optional.empty()
        : Optional.of(
            "it was built for %s, and this is %s; build it here with Go"
                .formatted(built, platform()));
  }

  /** In Go's words. */
  private static String platform() {
    String system =
        System.getProperty("os.name")
            .toLowerCase(Locale.ROOT)
            .replace("mac", "darwin")
            .replaceAll(" .*", "");
    return system
        + "/"
        + System.getProperty("os.arch").replace("x86_64", "amd64").replace("aarch64", "arm64");
  }

  private static boolean has(String name) {
    return Binaries.class.getResource("/native/" + name) != null;
  }

  private static Optional<String> text(String name) {
    try (InputStream in = Binaries.class.getResourceAsStream("/native/" + name)) {
      return in == null
          ? Optional.empty()
          : Optional.of(new String(in.readAllBytes(), UTF_8).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Unpacked unpack(String name) {
    whyMissing()
        .ifPresent(
            reason -> {
              throw new ServiceUnavailableException("the master is not available: " + reason);
            });
    String suffix = !platform().startsWith("windows") ? "" : name.equals(PROGRAM) ? ".exe" : ".dll";
    try (InputStream in =
        Objects.requireNonNull(Binaries.class.getResourceAsStream("/native/" + name))) {
      Unpacked unpacked =
          new Unpacked(Files.createTempDirectory("oarlock-go-").resolve(name + suffix));
      try {
        Files.copy(in, unpacked.file());
      } catch (IOException e) {
        unpacked.close();
        throw e;
      }
      var _ = unpacked.file().toFile().setExecutable(true);
      return unpacked;
    } catch (IOException e) {
      throw unusable(name, e);
    }
  }

  static ServiceUnavailableException unusable(String name, Exception cause) {
    return new ServiceUnavailableException(
        "cannot run %s from %s (%s); -Djava.io.tmpdir=DIR names another folder"
            .formatted(name, System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
