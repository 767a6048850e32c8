package dev.oarlock.vision.structure;

import java.util.Locale;

/** What a region is, in one vocabulary for the labels of all layout models. */
public enum Role {
  TEXT,
  DOC_TITLE,
  HEADING,
  CAPTION,
  TABLE,
  FIGURE,
  FORMULA,
  HEADER,
  FOOTER,
  PAGE_NUMBER,
  FOOTNOTE;

  /** Any other label is text, so that nothing under it is lost. */
  public static Role of(String label) {
    return switch (label.toLowerCase(Locale.ROOT).replace(' ', '_')) {
      case "doc_title" -> DOC_TITLE;
      case "paragraph_title", "title" -> HEADING;
      case "figure_title",
          "table_title",
          "chart_title",
          "figure_table_chart_title",
          "figure_caption",
          "table_caption" ->
          CAPTION;
      case "table" -> TABLE;
      case "image", "figure", "chart", "seal" -> FIGURE;
      case "formula", "display_formula", "equation" -> FORMULA;
      case "header", "header_image" -> HEADER;
      case "footer", "footer_image" -> FOOTER;
      case "number" -> PAGE_NUMBER;
      case "footnote" -> FOOTNOTE;
      default -> TEXT;
    };
  }
}
