package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.DataType;
import dev.oarlock.core.ModelReport;
import dev.oarlock.core.Placement;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.json.Json;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Shows what a model holds, whether it can be run or not. */
public final class InspectCommand extends Command {
  public InspectCommand() {
    super(
        "inspect",
        "Show a model's inputs, outputs, operators and weights, and all that is unsupported.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).model().json();
  }

  @Override
  public void run(Invocation call) {
    ModelReport report = call.engine().inspect(call.model());
    if (call.has("--json")) {
      call.printJson(toJson(report));
    } else {
      print(report, call.out());
    }
  }

  private static void print(ModelReport report, PrintStream out) {
    out.println("format: " + report.format());
    printTensors(out, "inputs", report.inputs());
    printTensors(out, "outputs", report.outputs());
    int total = report.operators().values().stream().mapToInt(Integer::intValue).sum();
    Table operators = new Table().row("operators: " + total);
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
        .row("  on the GPU", placement.onDevice())
        .row("  on the CPU", placement.onCpu())
        .row("  copied to the GPU", placement.toDevice())
        .row("  copied back", placement.fromDevice())
        .print(out);
  }

  private static void printTensors(PrintStream out, String title, List<TensorInfo> tensors) {
    Table table = new Table().row(title + ": " + tensors.size());
    for (TensorInfo tensor : tensors) {
      String lod = tensor.lodLevel() > 0 ? "LoD level " + tensor.lodLevel() : "";
      table.row("  " + tensor.name(), tensor.describeType(), lod);
    }
    table.print(out);
  }

  private static Map<String, Object> toJson(ModelReport report) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("format", report.format());
    json.put("inputs", toJson(report.inputs()));
    json.put("outputs", toJson(report.outputs()));
    json.put("operators", report.operators());
    json.put("weights", toJson(report.weights()));
    json.put("weights_problem", report.weightsProblem());
    json.put("unsupported", report.unsupported());
    report.placement().ifPresent(placement -> json.put("placement", toJson(placement)));
    return json;
  }

  private static Map<String, Object> toJson(Placement placement) {
    return Json.object(
        "on_gpu", placement.onDevice(),
        "on_cpu", placement.onCpu(),
        "to_gpu", placement.toDevice(),
        "from_gpu", placement.fromDevice());
  }

  private static List<Map<String, Object>> toJson(List<TensorInfo> tensors) {
    return tensors.stream()
        .map(
            tensor ->
                Json.object(
                    "name", tensor.name(),
                    "dtype", tensor.dataType().map(DataType::toString),
                    "shape", tensor.shape(),
                    "lod_level", tensor.lodLevel()))
        .toList();
  }
}
