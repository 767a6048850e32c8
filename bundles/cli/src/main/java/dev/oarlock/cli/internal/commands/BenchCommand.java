package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Times the public API's call, from input tensors to outputs that the caller owns. */
public final class BenchCommand extends Command {
  private static final int MAX_RUNS = 1_000_000;
  private static final int LEAST_RUNS = 5;
  private static final long WARM_UP_NANOS = 2_000_000_000L;
  private static final long MEASURED_NANOS = 2_000_000_000L;

  public BenchCommand() {
    super("bench", "Time a model.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).model();
    InputFiles.describe(spec);
    Options.of(spec)
        .value("--runs", "N", "How many runs to time; by default, two seconds' worth.")
        .flag("--profile", "Also time each step.")
        .value("--trace", "FILE", "Write the steps as a Chrome trace, for ui.perfetto.dev.")
        .json();
  }

  @Override
  public void run(Invocation call) {
    int asked = call.count("--runs", MAX_RUNS, 0);
    Map<String, Tensor> inputs = InputFiles.read(call);
    try (Model model = call.engine().load(call.model())) {
      long first = time(model, inputs);
      long last = first;
      for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP_NANOS; ) {
        last = time(model, inputs);
      }
      long[] times =
          new long
              [asked > 0
                  ? asked
                  : Math.clamp(MEASURED_NANOS / Math.max(last, 1), LEAST_RUNS, MAX_RUNS)];
      Arrays.setAll(times, run -> time(model, inputs));
      Arrays.sort(times);
      Profile profile = new Profile();
      if (call.has("--profile") || call.has("--trace")) {
        for (int run = 0; run < Math.min(times.length, Profile.MAX_RUNS); run++) {
          model.run(inputs, profile.nextRun());
        }
        profile.setPeak(PeakFlops.gflops(call.engine()));
      }
      if (call.has("--trace")) {
        Path file = Path.of(call.value("--trace"));
        Invocation.write(file, Map.of(file, profile::writeTrace));
      }
      report(call, model.kernels(), first, times, profile);
    }
  }

  private static long time(Model model, Map<String, Tensor> inputs) {
    long start = System.nanoTime();
    model.run(inputs);
    return System.nanoTime() - start;
  }

  private static void report(
      Invocation call, String kernels, long first, long[] sorted, Profile profile) {
    double median = (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2e6;
    int threads = call.engine().settings().threads();
    String precision = call.engine().settings().precision().toString();
    if (call.has("--json")) {
      Map<String, Object> json = new LinkedHashMap<>();
      json.put("first_ms", first / 1e6);
      json.put("median_ms", median);
      json.put("min_ms", sorted[0] / 1e6);
      json.put("runs", sorted.length);
      json.put("threads", threads);
      json.put("kernels", kernels);
      json.put("precision", precision);
      if (call.has("--profile")) {
        json.putAll(profile.toJson());
      }
      call.printJson(json);
      return;
    }
    if (call.has("--profile")) {
      profile.print(call.out());
    }
    call.out()
        .printf(
            Locale.ROOT,
            "median %.3f ms, least %.3f ms, first %.1f ms (%d runs, %d threads, %s kernels, %s precision)%n",
            median,
            sorted[0] / 1e6,
            first / 1e6,
            sorted.length,
            threads,
            kernels,
            precision);
  }
}
