package dev.oarlock.vision.internal.detect;

import dev.oarlock.vision.shared.Description;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** A setting that is one value for all classes, or a mapping from their numbers to their own. */
record PerClass<T>(T usual, Map<Integer, T> own) {
  static <T> PerClass<T> of(Description setting, T otherwise, Function<Description, T> read) {
    Map<Integer, T> own = new HashMap<>();
    for (Map.Entry<String, Description> entry : setting.entries().entrySet()) {
      if (!entry.getKey().matches("\\d{1,9}")) {
        throw entry.getValue().refuse("must be keyed by a class's number");
      }
      own.put(Integer.parseInt(entry.getKey()), read.apply(entry.getValue()));
    }
    return new PerClass<>(
        setting.isPresent() && own.isEmpty() ? read.apply(setting) : otherwise, own);
  }

  T of(Candidate box) {
    return own.getOrDefault(box.classId(), usual);
  }
}
