package dev.oarlock.ocr.internal.output;

import dev.oarlock.json.Json;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.ocr.internal.page.PageLine;
import dev.oarlock.ocr.internal.page.PageReading;
import dev.oarlock.vision.geometry.Bounds;
import dev.oarlock.vision.shared.PaddleXResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A page's result with PaddleOCR's keys in its order, and then Oarlock's own. */
public final class ResultJson {
  private ResultJson() {}

  public static Map<String, Object> fields(
      PageReading page, @Nullable String inputPath, OptionalInt pageIndex) {
    OptionValues options = page.options();
    Map<String, Object> json = PaddleXResult.start(inputPath, pageIndex);
    json.put(
        "model_settings",
        Json.object(
            "use_doc_preprocessor",
            page.isPreprocessed(),
            "use_textline_orientation",
            page.linesTurnable()));
    if (page.isPreprocessed()) {
      Map<String, Object> before = PaddleXResult.start(null, OptionalInt.empty());
      before.put(
          "model_settings",
          Json.object(
              "use_doc_orientation_classify",
              page.angle() >= 0,
              "use_doc_unwarping",
              page.unwarped().isPresent()));
      before.put("angle", page.angle());
      json.put("doc_preprocessor_res", before);
    }
    json.put("dt_polys", each(page.lines(), ResultJson::corners));
    json.put("text_det_params", detectionSettings(options));
    json.put("text_type", "general");
    if (!page.lines().isEmpty()) {
      json.put(
          "textline_orientation_angles",
          each(page.lines(), line -> !page.linesTurnable() ? -1 : line.turned() ? 1 : 0));
    }
    json.put("text_rec_score_thresh", Option.REC_SCORE_THRESH.number(options));
    json.put("return_word_box", Option.WORD_BOXES.truth(options));
    List<PageLine> kept = page.kept();
    json.put("rec_texts", each(kept, PageLine::text));
    json.put("rec_scores", each(kept, PageLine::score));
    json.put("rec_polys", each(kept, ResultJson::corners));
    json.put("rec_boxes", each(kept, line -> numbers(Bounds.around(line.box()))));
    if (Option.WORD_BOXES.truth(options)) {
      List<List<Words.Word>> words = each(kept, ResultJson::words);
      json.put("text_word_boxes", each(words, line -> each(line, word -> numbers(word.bounds()))));
      json.put("text_word", each(words, line -> each(line, Words.Word::text)));
    }
    json.put("rec_sources", each(kept, line -> line.run().recognized() ? "ocr" : "text_layer"));
    json.put("reading_order", page.readingOrder());
    if (!page.warnings().isEmpty()) {
      json.put("warnings", page.warnings());
    }
    return json;
  }

  private static List<List<Integer>> corners(PageLine line) {
    return each(line.box(), at -> List.of((int) at.x(), (int) at.y()));
  }

  private static List<Integer> numbers(Bounds bounds) {
    return List.of(bounds.left(), bounds.top(), bounds.right(), bounds.bottom());
  }

  /** PaddleOCR has its own way to part a line, which needs the recogniser's steps. */
  private static List<Words.Word> words(PageLine line) {
    return line.reading()
        .map(reading -> Words.of(line.box(), reading))
        .orElseGet(
            () ->
                each(
                    line.run().words(),
                    word -> new Words.Word(word.text(), Bounds.around(word.quad().corners()))));
  }

  private static Map<String, Object> detectionSettings(OptionValues options) {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("limit_side_len", Option.DET_LIMIT_SIDE_LEN.whole(options));
    settings.put("limit_type", Option.DET_LIMIT_TYPE.text(options));
    settings.put("thresh", Option.DET_THRESH.number(options));
    settings.put("max_side_limit", Option.DET_MAX_SIDE.whole(options));
    settings.put("box_thresh", Option.DET_BOX_THRESH.number(options));
    settings.put("unclip_ratio", Option.DET_UNCLIP_RATIO.number(options));
    return settings;
  }

  private static <T, R> List<R> each(List<T> items, Function<T, R> field) {
    return items.stream().map(field).toList();
  }
}
