package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.program.Programs;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;

/** Writes a model as today's Paddle loads it. */
public final class ExportCommand extends Command {
  public ExportCommand() {
    super("export", "Write a model in the files that today's Paddle loads.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).model().required("--output", "DIR", "The folder to write to.");
  }

  @Override
  public void run(Invocation call) {
    Path folder = Path.of(call.value("--output"));
    try {
      Programs.of(call.engine()).read(call.model()).export(folder);
    } catch (IOException e) {
      throw Invocation.cannotWrite(folder, e);
    }
  }
}
