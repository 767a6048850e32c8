package dev.oarlock.ocr.internal.recognize;

import dev.oarlock.core.BadModelException;
import dev.oarlock.hub.shared.Locations;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.OptionValues;
import dev.oarlock.vision.shared.Description;
import dev.oarlock.vision.shared.PictureModel;
import dev.oarlock.vision.shared.TextLines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a recogniser's dictionary, and checks it against the model. */
public final class Dictionaries {
  /** Lies beside a model whose description lists no symbols. */
  public static final String FILE = "dict.txt";

  private Dictionaries() {}

  /** Whether the model at that path brings one. */
  public static boolean isWith(Path model) {
    return listed(Description.of(model)).isPresent()
        || Files.exists(Description.beside(model, FILE));
  }

  private static Description listed(Description description) {
    return description.get("PostProcess").get("character_dict");
  }

  /** One for each class but the blank. */
  static List<String> symbols(PictureModel model, OptionValues options, int classes) {
    Description listed = listed(model.description());
    Optional<Path> named = Option.DICT.given(options).map(Locations::path);
    boolean inDescription = named.isEmpty() && listed.isPresent();
    Path file =
        named.orElse(Description.beside(model.path(), inDescription ? Description.FILE : FILE));
    if (named.isEmpty() && !inDescription && !Files.exists(file)) {
      throw model.refuse(
          "has no dictionary in " + Description.FILE + ", and no dict.txt; name one with --dict");
    }
    List<String> symbols = new ArrayList<>(inDescription ? listed.texts() : TextLines.read(file));
    boolean space = Option.SPACE.truth(options);
    int needed = classes - (space ? 2 : 1);
    if (symbols.size() != needed) {
      String advice =
          space && symbols.size() == needed + 1
              ? "; for a model without a space, set --use-space-char false"
              : "";
      throw new BadModelException(
          "the dictionary %s has %s entries, but %s has %s classes, and so needs %s besides the blank"
                  .formatted(file, symbols.size(), model.path(), classes, needed)
              + (space ? " and the space" : "")
              + advice);
    }
    if (space) {
      symbols.add(" ");
    }
    return List.copyOf(symbols);
  }
}
