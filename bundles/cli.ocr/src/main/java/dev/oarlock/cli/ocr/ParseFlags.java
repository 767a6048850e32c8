package dev.oarlock.cli.ocr;

import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.document.ParseOptions;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** The options of parsing as flags, beside those of {@link OcrFlags}. */
public final class ParseFlags {

  private ParseFlags() {}

  /** Adds the flags to a command, but not those of OCR. */
  public static void describe(CommandSpec spec) {
    Options.of(spec)
        .value(
            "--layout",
            "MODEL",
            "The layout model, or none. Default: none with the starter, else the official one.")
        .value("--table", "MODEL", "The table model, or none. Its default is likewise.")
        .flag("--as-table", "Take each page as one table.")
        .value("--layout-threshold", "X", "The least score of a region. Default: 0.5.")
        .value("--layout-nms", "BOOL", "Drop regions that repeat another. Default: true.")
        .value("--layout-unclip-ratio", "X", "How far regions are grown. Default: 1.")
        .value(
            "--layout-merge-bboxes-mode",
            "MODE",
            "Of nested regions, keep the large, the small or their union.")
        .value(
            "--use-table-recognition",
            "BOOL",
            "With false, tables are read as text. Default: true.");
  }

  /**
   * The options that the flags set, with those of OCR.
   *
   * @throws UsageException if one has a value that it does not take
   */
  public static ParseOptions read(ParseResult arguments) {
    ParseOptions options = ParseOptions.of(OcrFlags.read(arguments));
    CommandSpec own = CommandSpec.create();
    describe(own);
    try {
      for (OptionSpec flag : own.options()) {
        String name = flag.longestName();
        if (arguments.hasMatchedOption(name)) {
          Object value =
              flag.typeInfo().isBoolean() ? true : arguments.matchedOptionValue(name, "");
          options = options.with(name.substring(2), value);
        }
      }
      return options;
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
    }
  }
}
