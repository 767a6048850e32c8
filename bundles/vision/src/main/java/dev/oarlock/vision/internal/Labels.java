package dev.oarlock.vision.internal;

import dev.oarlock.core.BadModelException;
import java.nio.file.Path;
import java.util.List;

/** The names of a model's classes. Without any, a class goes by its number. */
public record Labels(Path model, List<String> names) {
  public String of(int classId) {
    if (names.isEmpty()) {
      return Integer.toString(classId);
    } else if (classId >= names.size()) {
      throw new BadModelException(
          model + " gives class " + classId + ", but there are " + names.size() + " labels");
    }
    return names.get(classId);
  }
}
