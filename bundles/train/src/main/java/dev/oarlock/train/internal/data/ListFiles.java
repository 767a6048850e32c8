package dev.oarlock.train.internal.data;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.shared.TextLines;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * PaddleClas's lists: on each line a picture's path, from the list's folder, and its class's
 * number.
 */
public final class ListFiles {
  private static final Pattern ENTRY = Pattern.compile("(.*\\S)\\s+(\\S+)");
  private static final Pattern NUMBERED = Pattern.compile("([0-9]{1,7})\\s+(.+)");

  private ListFiles() {}

  static Dataset read(Path list, Preprocessor preprocessor) throws IOException {
    preprocessor.preparation();
    Path folder = Objects.requireNonNullElse(list.getParent(), Path.of("."));
    List<Example> examples = new ArrayList<>();
    int classes = 0;
    List<String> lines = TextLines.read(list);
    for (int line = 0; line < lines.size(); line++) {
      if (lines.get(line).isBlank()) {
        continue;
      }
      try {
        Matcher entry = ENTRY.matcher(lines.get(line).strip());
        if (!entry.matches()) {
          throw new BadInputException("expected a path and a class's number");
        }
        int label = Dataset.classNumber(entry.group(2));
        classes = Math.max(classes, label + 1);
        examples.add(
            preprocessor.picture(folder.resolve(entry.group(1).replace('\\', '/')), label));
      } catch (BadInputException | InvalidPathException e) {
        throw new BadInputException(list + ", line " + (line + 1) + ": " + e.getMessage(), e);
      }
    }
    Dataset dataset = Dataset.numbered(examples, classes, Optional.of(folder));
    Optional<Path> labels = Folders.find(folder, "label.txt", "labels.txt", "label_list.txt");
    return labels.isPresent() ? named(dataset, labels.get()) : dataset;
  }

  static Dataset named(Dataset dataset, Path labels) {
    List<String> names = names(labels);
    if (names.size() < dataset.classes().size()) {
      throw new BadInputException(
          "%s names %s classes, but there is a label %s"
              .formatted(labels, names.size(), dataset.classes().size() - 1));
    }
    return new Dataset(dataset.examples(), names, true, dataset.pictureFolder());
  }

  /** One a line, all with or all without their numbers in front. */
  public static List<String> names(Path file) {
    List<String> lines =
        TextLines.read(file).stream().map(String::strip).filter(line -> !line.isEmpty()).toList();
    Map<Integer, String> numbered = new TreeMap<>();
    for (String line : lines) {
      Matcher entry = NUMBERED.matcher(line);
      if (entry.matches() && Integer.parseInt(entry.group(1)) < lines.size()) {
        numbered.put(Integer.parseInt(entry.group(1)), entry.group(2));
      }
    }
    return numbered.size() == lines.size() ? List.copyOf(numbered.values()) : lines;
  }
}
