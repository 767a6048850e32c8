package dev.oarlock.cli.internal.deploy;

import dev.oarlock.core.io.AtomicFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file of the deploy folder. New content that cannot be used leaves the old in force. */
abstract class DeployedFile {
  final Path path;
  @Nullable String problem;
  private List<Object> lastRead = List.of();

  DeployedFile(Path path) {
    this.path = path;
  }

  /** Takes up the file's content, unless it is what was read last. */
  final void read() {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      List<Object> stamp =
          List.of(file.size(), file.lastModifiedTime(), String.valueOf(file.fileKey()));
      if (!stamp.equals(lastRead)) {
        lastRead = stamp;
        problem = null;
        load();
      }
    } catch (IOException e) {
      problem = AtomicFiles.reason(e);
    }
  }

  abstract void load() throws IOException;

  /** Tries again what has been waiting, and says whether it succeeded. */
  boolean advance() {
    return false;
  }

  abstract void remove();

  /** What of this file is in force. */
  abstract Optional<String> inForce();

  final boolean hasProblem() {
    return problem != null;
  }

  final String state() {
    return problem == null
        ? inForce().orElse("empty")
        : "not installed: " + problem + inForce().map(old -> "; still " + old).orElse("");
  }
}
