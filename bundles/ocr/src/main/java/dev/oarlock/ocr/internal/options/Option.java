package dev.oarlock.ocr.internal.options;

import dev.oarlock.core.BadInputException;
import dev.oarlock.vision.shared.PageLimits;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Everything that can be set, by PaddleOCR's names where it has one, with the older names after.
 */
public enum Option {
  MODEL(
      ValueKind.SET,
      "v6_small (the default; for serve, starter), v5_mobile, ..., or a folder with det/ and rec/.",
      "model"),
  DET(ValueKind.MODEL, "The detector.", "det", "text_detection_model_dir", "det_model_dir"),
  REC(ValueKind.MODEL, "The recogniser.", "rec", "text_recognition_model_dir", "rec_model_dir"),
  CLS(
      ValueKind.MODEL,
      "The classifier of upside-down lines.",
      "cls",
      "textline_orientation_model_dir",
      "cls_model_dir"),
  DOC(
      ValueKind.MODEL,
      "The classifier of turned pages.",
      "doc_ori",
      "doc_orientation_classify_model_dir"),
  UNWARP(
      ValueKind.MODEL,
      "The model that flattens curved pages.",
      "unwarp",
      "doc_unwarping_model_dir"),
  UNWARP_NAME(ValueKind.NAME, "", "doc_unwarping_model_name"),
  DET_NAME(ValueKind.NAME, "", "text_detection_model_name"),
  REC_NAME(ValueKind.NAME, "", "text_recognition_model_name"),
  CLS_NAME(ValueKind.NAME, "", "textline_orientation_model_name"),
  DOC_NAME(ValueKind.NAME, "", "doc_orientation_classify_model_name"),
  DICT(
      ValueKind.FILE,
      "The recogniser's dictionary, one entry a line.",
      "dict",
      "rec_char_dict_path"),
  SPACE(
      "true",
      ValueKind.TRUTH,
      "Whether the recogniser has a class for the space.",
      "use_space_char"),
  LANG(ValueKind.CODE, "Choose the models as PaddleOCR does for this language.", "lang"),
  VERSION(ValueKind.NAME, "With --lang: PP-OCRv3 to PP-OCRv6.", "ocr_version"),
  USE_CLS(ValueKind.TRUTH, "Turn upside-down lines.", "use_textline_orientation", "use_angle_cls"),
  USE_DOC(ValueKind.TRUTH, "Set turned pages upright.", "use_doc_orientation_classify"),
  UNWARPING(ValueKind.TRUTH, "Flatten curved pages.", "use_doc_unwarping"),
  DET_LIMIT_SIDE_LEN(
      "64",
      ValueKind.SIDE,
      "The size limit for detection.",
      "text_det_limit_side_len",
      "det_limit_side_len"),
  DET_LIMIT_TYPE(
      "min", ValueKind.LIMIT, "min, max or resize_long.", "text_det_limit_type", "det_limit_type"),
  DET_MAX_SIDE(
      "4000",
      ValueKind.SIDE,
      "Larger pages are shrunk for detection, or tiled.",
      "text_det_max_side_limit",
      "max_side_limit"),
  DET_THRESH(
      "0.3",
      ValueKind.SHARE,
      "The least chance of a text pixel.",
      "text_det_thresh",
      "det_db_thresh"),
  DET_BOX_THRESH(
      "0.6",
      ValueKind.SHARE,
      "The least mean chance in a box.",
      "text_det_box_thresh",
      "det_db_box_thresh"),
  DET_UNCLIP_RATIO(
      "1.5",
      ValueKind.RATIO,
      "How far boxes are grown.",
      "text_det_unclip_ratio",
      "det_db_unclip_ratio"),
  DET_MAX_CANDIDATES(
      ValueKind.COUNT,
      "Examine only so many patches of a page, from the bottom up.",
      "text_det_max_candidates"),
  DET_CONCURRENCY(
      ValueKind.BATCH,
      "Detect at most so many pages at once, which saves memory.",
      "text_det_concurrency"),
  DET_DILATION(ValueKind.TRUTH, "Grow the mask by a pixel.", "use_dilation"),
  DET_SCORE_MODE(
      ValueKind.SCORING,
      "fast scores a patch's rectangle, slow its outline.",
      "text_det_score_mode",
      "det_db_score_mode"),
  DET_INPUT_SHAPE(
      ValueKind.SHAPE, "C H W: stretch every page to this size.", "text_det_input_shape"),
  CLS_THRESH(
      ValueKind.SHARE,
      "The least score at which a line is turned.",
      "textline_orientation_thresh",
      "cls_thresh"),
  RETRY_THRESH(
      "0.9",
      ValueKind.SHARE,
      "Try a line with a lower score the other way up too.",
      "textline_retry_thresh"),
  CLS_BATCH_SIZE(ValueKind.BATCH, "", "textline_orientation_batch_size", "cls_batch_num"),
  REC_BATCH_SIZE(
      "6",
      ValueKind.BATCH,
      "Lines padded to one width.",
      "text_recognition_batch_size",
      "rec_batch_num"),
  REC_SQUEEZE(
      "1",
      ValueKind.SHARE,
      "Try clear lines at no less than this share of their width, such as 0.7. It is faster, but can change a space.",
      "text_rec_squeeze"),
  REC_MAX_WIDTH("3200", ValueKind.SIDE, "Longer lines are read in pieces.", "text_rec_max_width"),
  REC_INPUT_SHAPE(
      ValueKind.SHAPE, "C H W: stretch every line to this size.", "text_rec_input_shape"),
  REC_SCORE_THRESH(
      "0",
      ValueKind.SHARE,
      "Leave out lines with a lower score.",
      "text_rec_score_thresh",
      "drop_score"),
  WORD_BOXES("false", ValueKind.TRUTH, "Add each word's box to the JSON.", "return_word_box"),
  MAX_PIXELS(
      Long.toString(PageLimits.DEFAULT.maxPixels()),
      ValueKind.COUNT,
      "Refuse larger pages.",
      "max_pixels"),
  PAGES(ValueKind.PAGES, "Read only these pages, such as 1-3,7,10-.", "pages"),
  PASSWORD(ValueKind.ANYTHING, "For encrypted PDFs.", "password"),
  REGION(
      ValueKind.REGION, "Read only this part of each page, in the pixels of its boxes.", "region"),
  TEXT_LAYER(
      "auto",
      ValueKind.TEXT_LAYER,
      "auto takes a PDF's own text where it is sound; never recognises all.",
      "text_layer"),
  PDF_DPI(
      "144",
      ValueKind.DPI,
      "The resolution of a PDF's boxes. If given, also that at which it is drawn.",
      "pdf_dpi");

  private final ValueKind kind;

  private final String usual;
  private final String help;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is.
  private final List<String> names;

  /** One that has no default. */
  Option(ValueKind kind, String help, String... names) {
    this("", kind, help, names);
  }

  Option(String usual, ValueKind kind, String help, String... names) {
    this.kind = kind;

    this.usual = usual;
    this.help = help;
    this.names = List.of(names);
  }

  /** By any of its names, with hyphens or underscores. */
  public static Option named(String name) {
    for (Option option : values()) {
      if (option.names.contains(name.replace('-', '_'))) {
        return option;
      }
    }
    throw new BadInputException("there is no OCR option '" + name + "'");
  }

  /** The values that it takes. */
  public ValueKind kind() {
    return kind;
  }

  /** Empty for those that only PaddleOCR's scripts need. */
  public String help() {
    return usual.isEmpty() || help.isEmpty() ? help : help + " Default: " + usual + ".";
  }

  /** With underscores; the first is its {@link #key}. */
  public List<String> names() {
    return names;
  }

  /** Whether it says which models are loaded or how, and so cannot change afterwards. */
  public boolean isFixedAtLoad() {
    return compareTo(VERSION) <= 0
        || List.of(
                DET_CONCURRENCY,
                CLS_THRESH,
                REC_BATCH_SIZE,
                REC_SQUEEZE,
                REC_MAX_WIDTH,
                REC_INPUT_SHAPE)
            .contains(this);
  }

  /** Its first name. */
  public String key() {
    return names.getFirst();
  }

  /** Its value, if it was set. */
  public Optional<String> given(OptionValues options) {
    return Optional.ofNullable(options.given().get(key()));
  }

  /** Whether it was set. */
  public boolean isSet(OptionValues options) {
    return given(options).isPresent();
  }

  /** Its value, or else its default. */
  public String text(OptionValues options) {
    return given(options).orElse(usual);
  }

  /** Its value or default as a number. */
  public double number(OptionValues options) {
    return Double.parseDouble(text(options));
  }

  /** Its value or default as a whole number. */
  public int whole(OptionValues options) {
    return (int) number(options);
  }

  /** Its value or default as a truth value. */
  public boolean truth(OptionValues options) {
    return text(options).matches(ValueKind.YES);
  }

  /** Its several whole numbers, if it was set. */
  public Optional<int[]> numbers(OptionValues options) {
    return given(options)
        .map(text -> Arrays.stream(text.split("[, ]+")).mapToInt(Integer::parseInt).toArray());
  }
}
