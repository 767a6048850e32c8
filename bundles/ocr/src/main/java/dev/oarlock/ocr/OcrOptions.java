package dev.oarlock.ocr;

import dev.oarlock.ocr.internal.Option;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which models read, and how. Immutable. */
public final class OcrOptions implements Serializable {
  private static final long serialVersionUID = 1;

  private final TreeMap<String, String> given;

  private OcrOptions(Map<String, String> given) {
    this.given = new TreeMap<>(given);
  }

  /** PaddleOCR's settings, with PP-OCRv6 small and line orientation. */
  public static OcrOptions defaults() {
    return new OcrOptions(Map.of());
  }

  /** The defaults with a set of models: {@code starter}, {@code v5_mobile}, a folder, and so on. */
  public static OcrOptions model(String set) {
    return defaults().with("model", set);
  }

  /**
   * Sets an option by the name of its flag, such as {@code det} or {@code text_det_box_thresh}.
   *
   * @param value text, a number, a truth value or a path
   * @throws BadInputException if there is no such option, or it does not take that value
   */
  public OcrOptions with(String name, Object value) {
    Option option = Option.named(name);
    option.kind().check(name, value.toString());
    Map<String, String> more = new HashMap<>(given);
    more.put(option.key(), value.toString());
    return new OcrOptions(more);
  }

  /** The options that were set, each by its first name. */
  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(given);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OcrOptions options && given.equals(options.given);
  }

  @Override
  public int hashCode() {
    return given.hashCode();
  }

  @Override
  public String toString() {
    return given.toString();
  }
}
