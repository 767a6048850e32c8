package dev.oarlock.ocr.internal.models;

import dev.oarlock.core.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** PaddleOCR's choice of models for a language. */
public final class Languages {
  private static final List<String> VERSIONS =
      List.of("PP-OCRv3", "PP-OCRv4", "PP-OCRv5", "PP-OCRv6");
  private static final String CHINESE = "ch chinese_cht japan";
  private static final String EAST_SLAVIC = "be ru uk";

  /** A language of two scripts belongs to the first. */
  private static final List<Map.Entry<String, String>> SCRIPTS =
      List.of(
          Map.entry(
              "latin",
              "af az bs ca cs cy da de es et eu fi fr french ga german gl hr hu id is it ku la lb lt lv mi ms mt nl no oc pi pl pt qu rm ro rs_latin sk sl sq sv sw tl tr uz vi"),
          Map.entry("arabic", "ar bal fa ps sd ug ur"),
          Map.entry(
              "cyrillic",
              "abq ady ava ba be bg bua che cv dar inh kaa kbd kk kv ky lbe lez mhr mk mn mo os rs_cyrillic ru sah tab tg tt tyv udm uk xal"),
          Map.entry("devanagari", "ang bgc bh bho gom hi mah mai mr ne new sa sck"));

  public record Pair(String detector, String recognizer) {}

  private Languages() {}

  /** With an empty version, the newest that has the language. */
  public static Pair choose(String language, String version) {
    if (!version.isEmpty() && !VERSIONS.contains(version)) {
      throw new BadInputException(
          "ocr_version is '" + version + "', but must be one of " + String.join(", ", VERSIONS));
    }
    for (String each : version.isEmpty() ? VERSIONS.reversed() : List.of(version)) {
      Optional<Pair> pair = in(each, language);
      if (pair.isPresent()) {
        return pair.get();
      }
    }
    throw new BadInputException(
        "there are no %s models for the language '%s'; codes are such as en, ch, fr, ru, ar, hi, japan and korean"
            .formatted(version.isEmpty() ? "PP-OCR" : version, language));
  }

  private static Optional<Pair> in(String version, String language) {
    String group =
        SCRIPTS.stream()
            .filter(script -> has(script.getValue(), language))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(language);
    String prefix = group.equals("ch") ? "" : group + "_";
    String scripts = "en latin arabic cyrillic devanagari korean te ta ";
    return switch (version) {
      case "PP-OCRv6" ->
          when(
              has(CHINESE + " en latin", group) && !language.equals("pi"),
              "PP-OCRv6_medium",
              "PP-OCRv6_medium");
      case "PP-OCRv5" ->
          has(CHINESE, group)
              ? when(true, "PP-OCRv5_server", "PP-OCRv5_server")
              : when(
                  has(scripts + "th el", group),
                  "PP-OCRv5_server",
                  (has(EAST_SLAVIC, language) ? "eslav_" : prefix) + "PP-OCRv5_mobile");
      case "PP-OCRv4" -> when(has("ch en", group), "PP-OCRv4_mobile", prefix + "PP-OCRv4_mobile");
      default ->
          when(
              has(scripts + "ka " + CHINESE, group), "PP-OCRv3_mobile", prefix + "PP-OCRv3_mobile");
    };
  }

  private static Optional<Pair> when(boolean fits, String detector, String recognizer) {
    return fits ? Optional.of(new Pair(detector + "_det", recognizer + "_rec")) : Optional.empty();
  }

  private static boolean has(String words, String word) {
    return List.of(words.split(" ")).contains(word);
  }
}
