package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Table;
import dev.oarlock.core.Profiler;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/** The median time of each step over several runs. */
final class Profile {
  static final int MAX_RUNS = 50;

  private record Timed(String operator, String operands, long flops, List<Long> nanos) {
    long median() {
      return nanos.stream().sorted().toList().get(nanos.size() / 2);
    }

    double gflops() {
      return (double) flops / Math.max(1, median());
    }
  }

  private final List<Timed> steps = new ArrayList<>();

  private double peak;

  void setPeak(double gflops) {
    peak = gflops;
  }

  /** The inputs are the same in each run, and so are the steps. */
  Profiler nextRun() {
    AtomicInteger position = new AtomicInteger();
    return (operator, operands, flops, nanos) -> {
      if (position.get() == steps.size()) {
        steps.add(new Timed(operator, operands, flops, new ArrayList<>()));
      }
      steps.get(position.getAndIncrement()).nanos.add(nanos);
    };
  }

  void write(JsonGenerator json) throws IOException {
    json.writeNumberField("peak_gflops", peak);
    json.writeArrayFieldStart("steps");
    for (Timed step : steps) {
      json.writeStartObject();
      json.writeStringField("operator", step.operator);
      json.writeStringField("operands", step.operands);
      json.writeNumberField("median_ms", step.median() / 1e6);
      json.writeNumberField("flops", step.flops);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /** The steps end to end, in the Trace Event Format. */
  void writeTrace(OutputStream out) throws IOException {
    try (JsonGenerator json =
        new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
      json.writeStartArray();
      long start = 0;
      for (Timed step : steps) {
        json.writeStartObject();
        json.writeStringField("name", step.operator);
        json.writeStringField("ph", "X");
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", 1);
        json.writeNumberField("ts", start / 1e3);
        json.writeNumberField("dur", step.median() / 1e3);
        json.writeObjectFieldStart("args");
        json.writeStringField("operands", step.operands);
        json.writeNumberField("gflops", step.gflops());
        json.writeEndObject();
        json.writeEndObject();
        start += step.median();
      }
      json.writeEndArray();
    }
  }

  void print(PrintStream out) {
    out.println("      ms  GFLOP/s  of peak  step");
    for (Timed step : steps) {
      print(out, step);
    }
    long nanos = steps.stream().mapToLong(Timed::median).sum();
    print(
        out,
        new Timed(
            "all steps;",
            String.format(Locale.ROOT, "the peak is %.0f GFLOP/s", peak),
            steps.stream().mapToLong(Timed::flops).sum(),
            List.of(nanos)));
  }

  private void print(PrintStream out, Timed step) {
    String rate =
        step.flops == 0
            ? ""
            : String.format(
                Locale.ROOT, "%7.1f  %6.0f%%", step.gflops(), 100 * step.gflops() / peak);
    out.printf(
        Locale.ROOT,
        "%8.3f  %16s  %s %s%n",
        step.median() / 1e6,
        rate,
        Table.printable(step.operator),
        step.operands);
  }
}
