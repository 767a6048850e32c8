package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.Model;
import dev.oarlock.core.Tensor;
import dev.oarlock.core.io.AtomicFiles;
import dev.oarlock.core.io.Npy;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Runs a model once. */
public final class RunCommand extends Command {
  public RunCommand() {
    super("run", "Run a model on tensors from .npy files.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).model();
    InputFiles.describe(spec);
    Options.of(spec)
        .value("--output", "DIR", "Write 0.npy, 1.npy, ... there, and print no summary.");
  }

  @Override
  public void run(Invocation call) {
    Map<String, Tensor> inputs = InputFiles.read(call);
    try (Model model = call.engine().load(call.model())) {
      List<Tensor> outputs = model.run(inputs);
      if (call.has("--output")) {
        write(outputs, Path.of(call.value("--output")));
      } else {
        for (int index = 0; index < outputs.size(); index++) {
          String name = Table.printable(model.outputs().get(index).name());
          call.out().println(index + ": " + name + " " + outputs.get(index));
          TensorSummary.lines(outputs.get(index)).forEach(line -> call.out().println("  " + line));
        }
      }
    }
  }

  private static void write(List<Tensor> outputs, Path folder) {
    Map<Path, AtomicFiles.Content> files = new LinkedHashMap<>();
    for (Tensor output : outputs) {
      files.put(folder.resolve(files.size() + ".npy"), out -> Npy.write(output, out));
    }
    Invocation.write(folder, files);
  }
}
