package dev.oarlock.ocr.internal.models;

import dev.oarlock.core.BadInputException;
import dev.oarlock.hub.shared.Locations;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The models that some options ask for: each a path, an archive, a hub name, or part of the
 * starter.
 */
public record ModelChoice(
    String detector,
    String recognizer,
    Optional<String> lines,
    Optional<String> pages,
    Optional<String> unwarper) {
  private static final String DEFAULT = "PP-OCRv6_small";
  private static final String LINES = "PP-LCNet_x1_0_textline_ori";
  private static final String PAGES = "PP-LCNet_x1_0_doc_ori";
  private static final List<String> SETS =
      List.of(
          "v6_tiny",
          "v6_small",
          "v6_medium",
          "v5_mobile",
          "v5_server",
          "v4_mobile",
          "v4_server",
          "v3_mobile");

  private ModelChoice(String detector, String recognizer, Optional<String> lines) {
    this(detector, recognizer, lines, Optional.empty(), Optional.empty());
  }

  public static ModelChoice of(OptionValues given) {
    OptionValues options = PackedSet.expand(given);
    Optional<String> detector = named(options, Option.DET, Option.DET_NAME);
    Optional<String> recognizer = named(options, Option.REC, Option.REC_NAME);
    ModelChoice set = set(options);
    // Who names their own models gets no download that they have not asked for.
    boolean own = Option.DET.isSet(options) || Option.REC.isSet(options);
    Optional<String> lines =
        named(options, Option.CLS, Option.CLS_NAME)
            .or(() -> own && !Option.MODEL.isSet(options) ? Optional.empty() : set.lines);
    return new ModelChoice(
        detector.orElse(set.detector),
        recognizer.orElse(set.recognizer),
        switched(options, Option.USE_CLS, lines, LINES),
        switched(options, Option.USE_DOC, named(options, Option.DOC, Option.DOC_NAME), PAGES),
        switched(
            options, Option.UNWARPING, named(options, Option.UNWARP, Option.UNWARP_NAME), "UVDoc"));
  }

  /** Each by the option that would name it. */
  Map<Option, String> byOption() {
    Map<Option, String> models =
        new EnumMap<>(Map.of(Option.DET, detector, Option.REC, recognizer));
    lines.ifPresent(model -> models.put(Option.CLS, model));
    pages.ifPresent(model -> models.put(Option.DOC, model));
    unwarper.ifPresent(model -> models.put(Option.UNWARP, model));
    return models;
  }

  /** Those that are not part of Oarlock itself. */
  public List<String> toFetch() {
    return byOption().values().stream().filter(model -> !Starter.has(model)).toList();
  }

  /** Whether it is the name of an official set, such as {@code v5_mobile}. */
  public static boolean isOfficialSet(String name) {
    return SETS.contains(name.replaceFirst("^PP-OCR", ""));
  }

  private static Optional<String> named(OptionValues options, Option folder, Option name) {
    return folder.given(options).or(() -> name.given(options));
  }

  private static Optional<String> switched(
      OptionValues options, Option use, Optional<String> chosen, String official) {
    return use.isSet(options)
        ? Optional.of(chosen.orElse(official)).filter(_ -> use.truth(options))
        : chosen;
  }

  private static ModelChoice set(OptionValues options) {
    if (!Option.MODEL.isSet(options)
        && (Option.LANG.isSet(options) || Option.VERSION.isSet(options))) {
      Languages.Pair pair =
          Languages.choose(Option.LANG.given(options).orElse("ch"), Option.VERSION.text(options));
      return new ModelChoice(pair.detector(), pair.recognizer(), Optional.of(LINES));
    }
    String name = Option.MODEL.given(options).orElse(DEFAULT);
    if (name.equals("starter")) {
      return new ModelChoice(Starter.DETECTOR, Starter.RECOGNIZER, Optional.empty());
    }
    Path folder = Locations.path(name);
    if (Option.MODEL.isSet(options) && Files.isDirectory(folder.resolve("det"))) {
      Optional<String> lines =
          Optional.of(folder.resolve("cls")).filter(Files::exists).map(Locations::of);
      return new ModelChoice(
          Locations.of(folder.resolve("det")), Locations.of(folder.resolve("rec")), lines);
    }
    String brief = name.replaceFirst("^PP-OCR", "");
    if (!isOfficialSet(name)) {
      throw new BadInputException(
          "model is '%s', but must be starter, %s, a packed set, or a folder with det/ and rec/"
              .formatted(name, String.join(", ", SETS)));
    }
    return new ModelChoice(
        "PP-OCR" + brief + "_det", "PP-OCR" + brief + "_rec", Optional.of(LINES));
  }
}
