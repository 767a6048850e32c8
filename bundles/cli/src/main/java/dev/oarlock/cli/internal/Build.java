package dev.oarlock.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;

/** What this bundle was built as. */
public final class Build {
  private Build() {}

  /** In Maven's spelling. */
  public static String version() {
    return resource("version.txt").strip();
  }

  public static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(Build.class.getResourceAsStream("/" + name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
