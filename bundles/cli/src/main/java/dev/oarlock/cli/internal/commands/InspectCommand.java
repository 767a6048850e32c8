package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.DataType;
import dev.oarlock.core.ModelReport;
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
    out.println(
        "unsupported: "
            + (report.unsupported().isEmpty() ? "nothing" : report.unsupported().size()));
    report.unsupported().forEach(reason -> out.println("  " + Table.printable(reason)));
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
    json.writeObjectFieldStart("operators");
    for (Map.Entry<String, Integer> operator : report.operators().entrySet()) {
      json.writeNumberField(operator.getKey(), operator.getValue());
    }
    json.writeEndObject();
    writeTensors(json, "weights", report.weights());
    json.writeStringField("weights_problem", report.weightsProblem().orElse(null));
    json.writeFieldName("unsupported");
    json.writeArray(report.unsupported().toArray(String[]::new), 0, report.unsupported().size());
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
