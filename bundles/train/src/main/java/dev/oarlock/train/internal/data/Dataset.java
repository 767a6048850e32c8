package dev.oarlock.train.internal.data;

import dev.oarlock.core.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The examples of one folder or file.
 *
 * @param classes their names, by number; none if the labels are no classes
 * @param named whether the data gave those names, or they are only the numbers
 * @param pictureFolder where they lie, if each is a file of its own
 */
public record Dataset(
    List<Example> examples, List<String> classes, boolean named, Optional<Path> pictureFolder) {
  /** A head of more would not fit into memory; such a label is more likely a mistake. */
  private static final int MAX_CLASSES = 1 << 20;

  static int classNumber(String text) {
    if (!text.matches("[0-9]{1,7}") || Integer.parseInt(text) >= MAX_CLASSES) {
      throw new BadInputException(
          "the label '" + text + "' is no class number from 0 to " + (MAX_CLASSES - 1));
    }
    return Integer.parseInt(text);
  }

  public static List<String> numbers(int count) {
    return IntStream.range(0, count).mapToObj(Integer::toString).toList();
  }

  static Dataset numbered(List<Example> examples, int classes, Optional<Path> pictureFolder) {
    return new Dataset(examples, numbers(classes), false, pictureFolder);
  }
}
