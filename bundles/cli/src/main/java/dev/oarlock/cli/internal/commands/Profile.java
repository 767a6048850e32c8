package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Table;
import dev.oarlock.core.Profiler;
import java.io.IOException;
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

  void print(PrintStream out) {
    Table table = new Table().row("      ms", "GFLOP/s", "step", "operands");
    for (Timed step : steps) {
      table.row(
          String.format(Locale.ROOT, "%8.3f", step.median() / 1e6),
          step.flops == 0 ? "" : String.format(Locale.ROOT, "%7.1f", step.gflops()),
          step.operator,
          step.operands);
    }
    table.print(out);
  }
}
