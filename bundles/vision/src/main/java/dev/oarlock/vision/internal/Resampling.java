package dev.oarlock.vision.internal;

import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.Picture;
import dev.oarlock.vision.shared.Resize;
import java.util.Locale;

/** A way to resize, as a {@code ResizeImage} step chooses it. */
@FunctionalInterface
public interface Resampling {
  Picture resize(Picture picture, int width, int height);

  static Resampling of(Description step) {
    String method =
        (step.get("backend").text("cv2") + " " + step.get("interpolation").text("bilinear"))
            .toLowerCase(Locale.ROOT);
    return switch (method) {
      case "cv2 bilinear", "cv2 linear" -> Resize::bilinear;
      case "cv2 bicubic" -> new Filter(2, false, x -> Filter.cubic(x, -0.75));
      case "pil bilinear", "pil linear" -> new Filter(1, true, x -> Math.max(0, 1 - Math.abs(x)));
      case "pil bicubic" -> new Filter(2, true, x -> Filter.cubic(x, -0.5));
      case "pil box" -> new Filter(0.5, true, x -> x > -0.5 && x <= 0.5 ? 1 : 0);
      default ->
          throw step.refuse(
              "asks for '"
                  + method
                  + "', but there are only cv2 bilinear, cv2 bicubic, pil bilinear, pil bicubic and pil box");
    };
  }
}
