package dev.oarlock.train.internal.data;

import dev.oarlock.core.BadInputException;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tells the kinds of data apart, and finds the part of them that is for validation. */
public record DatasetReader(Preprocessor preprocessor) {

  /**
   * The training data at a path.
   *
   * @param labels a file that names the classes
   * @param modelClasses names that keep their numbers, if the data's classes are just those
   */
  public Dataset training(Path path, Optional<Path> labels, List<String> modelClasses)
      throws IOException {
    Dataset data =
        read(
            trainingPart(path),
            labels.map(ListFiles::names).orElse(modelClasses),
            labels.isPresent());
    boolean numbered = !data.classes().isEmpty() && labels.isPresent();
    return numbered ? ListFiles.named(data, labels.get()) : data;
  }

  private static Path trainingPart(Path path) throws IOException {
    Optional<Path> list = Folders.find(path, "train.txt", "train_list.txt");
    Optional<Path> folder = Folders.find(path, "train");
    return list.orElse(folder.isPresent() && isSplit(path) ? folder.get() : path);
  }

  /** What to measure a model of these classes on: the validation data, or else all. */
  public Dataset measured(Path path, List<String> classes) throws IOException {
    return read(findValidation(path).orElse(trainingPart(path)), classes, !classes.isEmpty());
  }

  /** Whether its folders are parts of the data. Otherwise a train is one of the things shown. */
  private static boolean isSplit(Path path) throws IOException {
    return Folders.list(path).stream()
        .filter(Files::isDirectory)
        .allMatch(folder -> Folders.name(folder).matches("(?i)train|val|valid|validation|test"));
  }

  /** The validation data that lies with the training data. */
  public static Optional<Path> findValidation(Path path) throws IOException {
    Optional<Path> list = Folders.find(path, "val.txt", "val_list.txt");
    return list.isPresent() || Folders.find(path, "train").isEmpty() || !isSplit(path)
        ? list
        : Folders.find(path, "val", "valid", "validation");
  }

  public List<Example> validation(Path path, List<String> classes) throws IOException {
    Dataset data = read(path, classes, true);
    if (!data.named()
        && (data.classes().size() > classes.size()
            || data.classes().isEmpty() != classes.isEmpty())) {
      throw new BadInputException(
          path + " has other labels than the " + classes.size() + " classes of the training data");
    }
    return data.examples();
  }

  private Dataset read(Path path, List<String> known, boolean binding) throws IOException {
    Dataset data = byKind(path, known, binding);
    if (data.examples().isEmpty()) {
      throw new BadInputException(path + " holds no samples");
    }
    return data;
  }

  private Dataset byKind(Path path, List<String> known, boolean binding) throws IOException {
    if (!Files.isDirectory(path)) {
      path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
      if (Folders.endsWith(path, List.of("npy"))) {
        throw new BadInputException(
            path + " is one array; name the folder that holds x.npy and labels.npy");
      }
      return Folders.endsWith(path, List.of("txt", "lst", "list"))
          ? ListFiles.read(path, preprocessor)
          : Records.read(List.of(path), preprocessor);
    }
    Optional<Path> labels = ArrayFiles.labels(path);
    if (labels.isPresent()) {
      return ArrayFiles.read(path, labels.get(), preprocessor);
    }
    List<Path> records =
        Folders.list(path).stream()
            .filter(file -> Folders.endsWith(file, Records.SUFFIXES))
            .toList();
    return records.isEmpty()
        ? ClassFolders.read(path, preprocessor, known, binding)
        : Records.read(records, preprocessor);
  }
}
