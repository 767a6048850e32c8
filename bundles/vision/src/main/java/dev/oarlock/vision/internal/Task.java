package dev.oarlock.vision.internal;

import dev.oarlock.vision.Prediction;
import dev.oarlock.vision.shared.Picture;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** From a page's pixels to a model's answer. */
@FunctionalInterface
public interface Task {
  Prediction apply(Picture picture, @Nullable String inputPath, OptionalInt pageIndex);
}
