package dev.oarlock.cli.ocr.internal.read;

import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.UsageException;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.OcrFlags;
import dev.oarlock.core.Settings;
import dev.oarlock.ocr.OcrOptions;
import dev.oarlock.ocr.internal.options.Option;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The flags that {@code ocr} and {@code parse} share, and what they do. */
final class ReadingFlags {
  private ReadingFlags() {}

  static void describe(CommandSpec spec) {
    spec.usageMessage().abbreviateSynopsis(true).longOptionsMaxWidth(32).width(110);
    Options.of(spec).flag("--profile", "Say on standard error where the time went.");
    OcrFlags.describe(spec);
    for (String ofPaddleOcr : List.of("--device", "--cpu_threads", "--enable_mkldnn")) {
      Options.of(spec).hidden(ofPaddleOcr, "VALUE");
    }
  }

  static Settings settings(Settings chosen, ParseResult arguments) {
    Settings settings = chosen;
    if (arguments.hasMatchedOption("--cpu_threads")) {
      settings =
          settings.with(
              "threads", arguments.matchedOptionValue("--cpu_threads", ""), "--cpu_threads");
    }
    if (arguments.hasMatchedOption("--device")) {
      settings = onDevice(settings, arguments.matchedOptionValue("--device", ""));
    }

    return FileBatch.spread(settings, arguments);
  }

  private static Settings onDevice(Settings settings, String device) {
    if (!device.matches("cpu|gpu(:\\d+)?")) {
      throw new UsageException("--device is '" + device + "', but must be cpu, gpu or gpu:N");
    }
    Settings on = settings.with("use_gpu", Boolean.toString(device.startsWith("gpu")), "--device");
    return device.contains(":") ? on.with("gpu_id", device.substring(4), "--device") : on;
  }

  /** The detector takes most of a page's memory and little of its time, so trainers share it. */
  static OcrOptions sparing(OcrOptions options, Settings settings) {
    String limit = Option.DET_CONCURRENCY.key();
    return options.asMap().containsKey(limit) || settings.useGpu()
        ? options
        : options.with(limit, Math.ceilDiv(settings.trainerCount(), 2));
  }

  static Table profile(Map<String, Duration> times, long pages) {
    double all = times.values().stream().mapToLong(Duration::toNanos).sum();
    Table table = new Table().row("step", "ms a page", "share");
    times.forEach(
        (step, time) ->
            table.row(
                step,
                String.format(Locale.ROOT, "%.1f", time.toNanos() / 1e6 / pages),
                String.format(Locale.ROOT, "%.1f%%", 100 * time.toNanos() / all)));
    return table;
  }
}
