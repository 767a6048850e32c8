package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.DataType;
import dev.oarlock.core.ModelReport;
import dev.oarlock.core.Placement;
import dev.oarlock.core.TensorInfo;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Shows what a model holds, whether it can be run or not. */
public final class InspectCommand implements Command {
  @Override
  public String name() {
    return "inspect";
  }

  @Override
  public String summary() {
    return "Show a model's inputs, outputs, operators and weights, and all that is unsupported.";
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.addPositional(Options.model()).addOption(Options.json());
  }

  @Override
  public void run(Invocation call) throws IOException {
    ModelReport report = call.engine().inspect(call.model());
    if (call.has("--json")) {
      call.printJson(json -> write(report, json));
    } else {
      print(report, call.out());
    }
  }

  private static void print(ModelReport report, PrintStream out) {
    out.println("format: " + report.format());
    printTensors(out, "inputs", report.inputs());
    printTensors(out, "outputs", report.outputs());
    Table operators =
        new Table()
            .row(
                "operators: "
                    + report.operators().values().stream().mapToInt(Integer::intValue).sum());
    report.operators().forEach((name, count) -> operators.row("  " + name, count));
    operators.print(out);
    printTensors(out, "weights", report.weights());
    report.weightsProblem().ifPresent(problem -> out.println("  " + Table.printable(problem)));
    report.placement().ifPresent(placement -> print(placement, out));
    out.println(
        "unsupported: "
            + (report.unsupported().isEmpty() ? "nothing" : report.unsupported().size()));
    report.unsupported().forEach(reason -> out.println("  " + Table.printable(reason)));
  }

  private static void print(Placement placement, PrintStream out) {
    new Table()
        .row("placement:")
        .row("  on the GPU", placement.onGpu())
        .row("  on the CPU", placement.onCpu())
        .row("  copied to the GPU", placement.toGpu())
        .row("  copied back", placement.fromGpu())
        .print(out);
  }

  private static void printTensors(PrintStream out, String title, List<TensorInfo> tensors) {
    Table table = new Table().row(title + ": " + tensors.size());
    tensors.forEach(
        tensor ->
            table.row(
                "  " + tensor.name(),
                tensor.describeType(),
                tensor.lodLevel() > 0 ? "LoD level " + tensor.lodLevel() : ""));
    table.print(out);
  }

  private static void write(ModelReport report, JsonGenerator json) throws IOException {
    json.writeStringField("format", report.format());
    writeTensors(json, "inputs", report.inputs());
    writeTensors(json, "outputs", report.outputs());
    writeCounts(json, "operators", report.operators());
    writeTensors(json, "weights", report.weights());
    json.writeStringField("weights_problem", report.weightsProblem().orElse(null));
    writeTexts(json, "unsupported", report.unsupported());
    if (report.placement().isPresent()) {
      Placement placement = report.placement().get();
      json.writeObjectFieldStart("placement");
      writeCounts(json, "on_gpu", placement.onGpu());
      writeCounts(json, "on_cpu", placement.onCpu());
      writeTexts(json, "to_gpu", placement.toGpu());
      writeTexts(json, "from_gpu", placement.fromGpu());
      json.writeEndObject();
    }
  }

  private static void writeCounts(JsonGenerator json, String field, Map<String, Integer> counts)
      throws IOException {
    json.writeObjectFieldStart(field);
    for (Map.Entry<String, Integer> count : counts.entrySet()) {
      json.writeNumberField(count.getKey(), count.getValue());
    }
    json.writeEndObject();
  }

  private static void writeTexts(JsonGenerator json, String field, List<String> texts)
      throws IOException {
    json.writeFieldName(field);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  private static void writeTensors(JsonGenerator json, String field, List<TensorInfo> tensors)
      throws IOException {
    json.writeArrayFieldStart(field);
    for (TensorInfo tensor : tensors) {
      json.writeStartObject();
      json.writeStringField("name", tensor.name());
      json.writeStringField("dtype", tensor.dataType().map(DataType::toString).orElse(null));
      json.writeFieldName("shape");
      if (tensor.shape().isPresent()) {
        long[] shape = tensor.shape().get().stream().mapToLong(Long::longValue).toArray();
        json.writeArray(shape, 0, shape.length);
      } else {
        json.writeNull();
      }
      json.writeNumberField("lod_level", tensor.lodLevel());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
