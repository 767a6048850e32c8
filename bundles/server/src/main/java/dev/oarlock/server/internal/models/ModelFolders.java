package dev.oarlock.server.internal.models;

import dev.oarlock.core.BadInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where the models are. */
@FunctionalInterface
public interface ModelFolders {
  /** Each model's folder, by its name, as it is now. */
  Map<String, Path> list() throws IOException;

  /** The subfolders of one folder. Hidden ones are left out, so a copy can be made beside them. */
  static ModelFolders below(Path root) {
    if (!Files.isDirectory(root)) {
      throw new BadInputException("--models " + root + " is no folder");
    }
    String[] weights =
        root.toFile().list((_, name) -> name.matches("(?i)[^.].*\\.pd(iparams|model)|__model__"));
    if (weights != null && weights.length > 0) {
      throw new BadInputException(
          "--models " + root + " is a model, but must be the folder that holds models' folders");
    }
    return () -> subfolders(root);
  }

  static Map<String, Path> subfolders(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(
              entry ->
                  !String.valueOf(entry.getFileName()).startsWith(".") && Files.isDirectory(entry))
          .collect(Collectors.toMap(entry -> String.valueOf(entry.getFileName()), entry -> entry));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
