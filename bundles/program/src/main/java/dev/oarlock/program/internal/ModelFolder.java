package dev.oarlock.program.internal;

import dev.oarlock.core.BadModelException;
import dev.oarlock.core.OarlockException;
import dev.oarlock.core.TensorInfo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files of a model. Paddle's usual names are tried first, in any case of letters. */
final class ModelFolder {
  private static final int SNIFFED_BYTES = 64;
  private static final List<String> PROGRAM_NAMES =
      List.of("inference.json", "model.json", "__model__", "model");
  private static final List<String> WEIGHT_NAMES = List.of("__params__", "params");

  private final Path folder;
  private final List<Path> files;

  ModelFolder(Path folder) throws IOException {
    this.folder = folder;
    try (Stream<Path> entries = Files.list(folder)) {
      // Hidden files include the "._" twins that macOS puts into archives.
      files =
          entries
              .filter(file -> !name(file).startsWith(".") && Files.isRegularFile(file))
              .sorted()
              .toList();
    }
  }

  Path program(Formats formats) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path file : files) {
      if (hasProgramName(file)) {
        found.add(file);
      }
    }
    if (found.isEmpty()) {
      for (Path file : files) {
        if (isProgram(file, formats)) {
          found.add(file);
        }
      }
    }
    if (found.isEmpty()) {
      throw new BadModelException("no model in " + folder + ": " + whyNone());
    }
    // One model saved in both formats has one stem; the JSON sorts first, and is the newer form.
    if (found.stream().map(ModelFolder::stem).distinct().count() > 1) {
      throw new BadModelException(
          "%s holds several programs, %s; name the file that you mean"
              .formatted(folder, found.stream().map(Path::getFileName).toList()));
    }
    return found.getFirst();
  }

  private String whyNone() throws IOException {
    for (Path file : files) {
      Optional<String> foreign = ForeignFormat.explain(file);
      if (foreign.isPresent()) {
        return file.getFileName() + " is " + foreign.get();
      }
    }
    return "expected a program file such as inference.json, inference.pdmodel or __model__";
  }

  private boolean hasProgramName(Path file) {
    String name = name(file);
    return name.endsWith(".pdmodel")
        || PROGRAM_NAMES.contains(name)
        || (name.endsWith(".json") && named(stem(file) + ".pdiparams").isPresent());
  }

  private static boolean isProgram(Path file, Formats formats) throws IOException {
    try {
      return formats.recognises(start(file)) && !formats.parse(file).blocks().isEmpty();
    } catch (OarlockException notAProgram) {
      return false;
    }
  }

  /** The file that holds all weights; empty if there is none, or each has its own. */
  Optional<Path> combinedWeights(Path program, List<TensorInfo> weights) throws IOException {
    Optional<Path> usual = named(stem(program) + ".pdiparams");
    if (usual.isPresent() || hasSeparate(weights)) {
      return usual;
    }
    List<Path> streams = new ArrayList<>();
    for (Path file : files) {
      if (WEIGHT_NAMES.contains(name(file))) {
        return Optional.of(file);
      } else if (TensorStreams.recognises(start(file)) && !belongsToAnother(file)) {
        streams.add(file);
      }
    }
    return streams.size() == 1 ? Optional.of(streams.getFirst()) : Optional.empty();
  }

  private boolean belongsToAnother(Path weights) {
    return named(stem(weights) + ".pdmodel").isPresent()
        || named(stem(weights) + ".json").isPresent();
  }

  boolean hasSeparate(List<TensorInfo> weights) {
    return weights.stream().anyMatch(weight -> separateWeight(weight.name()).isPresent());
  }

  /** A weight's own file. Its name comes from the program, and must not lead out of the folder. */
  Optional<Path> separateWeight(String variable) {
    try {
      Path root = folder.toAbsolutePath().normalize();
      Path file = root.resolve(variable).normalize();
      return file.startsWith(root) && Files.isRegularFile(file)
          ? Optional.of(folder.resolve(root.relativize(file)))
          : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  private Optional<Path> named(String lowerCaseName) {
    return files.stream().filter(file -> name(file).equals(lowerCaseName)).findFirst();
  }

  private static byte[] start(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(SNIFFED_BYTES);
    }
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }

  static String stem(Path file) {
    String name = name(file);
    return name.contains(".") ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
