package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.UsageException;
import dev.oarlock.ocr.OutputFormat;
import java.util.Arrays;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;

/** {@code --format}, of which {@code --json} is one case. */
final class FormatFlag {
  private FormatFlag() {}

  static void describe(CommandSpec spec) {
    Options.of(spec)
        .value(
            "--format",
            "NAME",
            "text, json, hocr or alto. With --output, also a file for each input.");
  }

  static Optional<OutputFormat> given(Invocation call) {
    if (!call.has("--format")) {
      return call.has("--json") ? Optional.of(OutputFormat.JSON) : Optional.empty();
    }
    String name = call.value("--format");
    OutputFormat format =
        Arrays.stream(OutputFormat.values())
            .filter(known -> known.name().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(() -> call.mustBe("--format", "text, json, hocr or alto"));
    if (call.has("--json") && format != OutputFormat.JSON) {
      throw new UsageException("--json contradicts --format " + name);
    }
    return Optional.of(format);
  }

  /** For standard output, which can hold only one XML document. */
  static OutputFormat printed(Invocation call, int files) {
    OutputFormat format = given(call).orElse(OutputFormat.TEXT);
    if (files <= 1 || format == OutputFormat.TEXT || format == OutputFormat.JSON) {
      return format;
    }
    if (!ResultFiles.areWanted(call)) {
      throw new UsageException(
          "--format "
              + call.value("--format")
              + " gives a document for each file, so several need --output DIR");
    }
    return OutputFormat.TEXT;
  }
}
