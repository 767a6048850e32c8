package dev.oarlock.program.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.LimitExceededException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.spi.Providers;
import dev.oarlock.program.spi.ProgramFormat;
import dev.oarlock.program.spi.StoredProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Chooses among the installed program formats by content. */
final class Formats {
  /** The largest program file. Real ones stay under a few megabytes. */
  static final int MAX_BYTES = 256 << 20;

  private final List<ProgramFormat> installed;

  Formats(Providers providers) {
    installed = providers.all(ProgramFormat.class);
  }

  StoredProgram parse(byte[] bytes, String origin) {
    try {
      BadModelException first = null;
      // JSON that begins with a line feed begins as a binary program does, so each gets its turn.
      for (ProgramFormat format : installed) {
        try {
          if (format.recognises(bytes)) {
            return format.parse(bytes);
          }
        } catch (BadModelException e) {
          first = first == null ? e : first;
        }
      }
      throw first != null ? first : new BadModelException(whyUnknown(bytes));
    } catch (OarlockException e) {
      throw e.at("cannot parse program " + origin);
    } catch (OutOfMemoryError e) {
      throw noRoom("cannot parse program " + origin, e);
    }
  }

  StoredProgram parse(Path file) throws IOException {
    long size = Files.size(file);
    // A pipe or a device has no length to check, and may never end.
    if (!Files.isRegularFile(file)) {
      throw new BadModelException("cannot parse program " + file + ": it is no ordinary file");
    }
    try {
      return parse(file, size);
    } catch (BadModelException | LimitExceededException e) {
      Optional<String> foreign = ForeignFormat.explain(file);
      throw foreign.isPresent() ? new BadModelException(file + " is " + foreign.get(), e) : e;
    }
  }

  private StoredProgram parse(Path file, long size) throws IOException {
    if (size > MAX_BYTES) {
      throw new LimitExceededException(
          "cannot parse program %s: it is larger than the limit of %s MiB"
              .formatted(file, MAX_BYTES >> 20));
    }
    try {
      return parse(Files.readAllBytes(file), file.toString());
    } catch (OutOfMemoryError e) {
      throw noRoom("cannot parse program " + file, e);
    }
  }

  static LimitExceededException noRoom(String place, OutOfMemoryError failure) {
    return new LimitExceededException(
        place + ": the Java heap has no room for it; raise -Xmx", failure);
  }

  boolean recognises(byte[] start) {
    return installed.stream().anyMatch(format -> format.recognises(start));
  }

  private static String whyUnknown(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, 64), ISO_8859_1);
    if (bytes.length == 0) {
      return "it is empty";
    } else if (TensorStreams.recognises(bytes)) {
      return "it holds weights, not a program";
    } else if (start.startsWith("version https://git-lfs")) {
      return "it is a Git LFS pointer; fetch the real file with 'git lfs pull'";
    } else if (start.startsWith("{")) {
      return "it is JSON, and dev.oarlock.program.pir is not installed";
    }
    return "it begins with the bytes "
        + HexFormat.ofDelimiter(" ").formatHex(bytes, 0, Math.min(bytes.length, 4))
        + ", as no Paddle program does";
  }
}
