package dev.oarlock.document.internal.models;

import dev.oarlock.core.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What can be set beside the options of OCR, with PP-StructureV3's names after our own. */
public enum ParseOption {
  LAYOUT("layout", "layout_detection_model_dir", "layout_detection_model_name"),
  TABLE(
      "table",
      "wireless_table_structure_recognition_model_dir",
      "wireless_table_structure_recognition_model_name"),
  AS_TABLE("as_table"),
  USE_TABLES("use_table_recognition"),
  THRESHOLD("layout_threshold"),
  NMS("layout_nms"),
  UNCLIP("layout_unclip_ratio"),
  MERGING("layout_merge_bboxes_mode");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is.
  private final List<String> names;

  ParseOption(String... names) {
    this.names = List.of(names);
  }

  /** By any of its names, with hyphens or underscores. */
  public static Optional<ParseOption> named(String name) {
    return Stream.of(values())
        .filter(one -> one.names.contains(name.replace('-', '_')))
        .findFirst();
  }

  public String key() {
    return names.getFirst();
  }

  /** The layout model checks its own options, once it is loaded. */
  public String checked(String value) {
    boolean isTruth = this == AS_TABLE || this == USE_TABLES;
    if (isTruth ? !value.matches("(?i)true|false") : value.isBlank()) {
      String must = isTruth ? "be true or false" : "not be empty";
      throw new BadInputException(key() + " is '" + value + "', but must " + must);
    }
    return value;
  }

  Optional<String> given(Map<String, String> options) {
    return Optional.ofNullable(options.get(key()));
  }
}
