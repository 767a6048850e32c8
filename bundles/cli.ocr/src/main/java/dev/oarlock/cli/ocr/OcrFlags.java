package dev.oarlock.cli.ocr;

import dev.oarlock.cli.UsageException;
import dev.oarlock.core.BadInputException;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.internal.options.Option;
import dev.oarlock.ocr.internal.options.ValueKind;
import dev.oarlock.ocr.shared.ModelNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * The pipeline's options as flags. Each also answers to PaddleOCR's spellings, which the help
 * leaves out.
 */
public final class OcrFlags {
  private OcrFlags() {}

  /** Adds the flags to a command. */
  public static void describe(CommandSpec spec) {
    for (Option option : Option.values()) {
      String shown = "--" + option.key().replace('_', '-');
      spec.addOption(
          flag(option, shown).hidden(option.help().isEmpty()).description(option.help()).build());
      List<String> others = new ArrayList<>(spellings(option));
      others.remove(shown);
      if (!others.isEmpty()) {
        spec.addOption(flag(option, others.toArray(String[]::new)).hidden(true).build());
      }
    }
  }

  private static Set<String> spellings(Option option) {
    Set<String> spellings = new LinkedHashSet<>();
    for (String name : option.names()) {
      spellings.add("--" + name);
      spellings.add("--" + name.replace('_', '-'));
    }
    return spellings;
  }

  private static OptionSpec.Builder flag(Option option, String... names) {
    OptionSpec.Builder flag = OptionSpec.builder(names).paramLabel(option.kind().label());
    return option.kind() == ValueKind.SHAPE
        ? flag.type(List.class).auxiliaryTypes(String.class).arity("3")
        : flag.type(String.class);
  }

  /**
   * The options that the flags set.
   *
   * @throws UsageException if one has a value that it does not take
   */
  public static OcrOptions read(ParseResult arguments) {
    OcrOptions options = OcrOptions.defaults();
    try {
      for (OptionSpec flag : arguments.matchedOptions()) {
        String name = flag.names()[0];
        if (Arrays.stream(Option.values()).anyMatch(option -> spellings(option).contains(name))) {
          Object value = flag.getValue();
          String text =
              value instanceof List<?> parts
                  ? parts.stream().map(String::valueOf).collect(Collectors.joining(" "))
                  : value.toString();
          options = options.with(name.substring(2), text);
        }
      }
      ModelNames.of(options);
      return options;
    } catch (BadInputException e) {
      throw new UsageException(e.getMessage());
    }
  }
}
