package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.spi.InstalledKernel;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** Lists every installed kernel. */
public final class OpsCommand implements Command {
  @Override
  public String name() {
    return "ops";
  }

  @Override
  public String summary() {
    return "List the operators, with their devices and bundles.";
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.addOption(Options.json());
  }

  @Override
  public void run(Invocation call) throws IOException {
    List<InstalledKernel> kernels = call.engine().providers().kernels();
    if (call.has("--json")) {
      call.printJson(json -> write(kernels, json));
      return;
    }
    Table table = new Table().row("operator", "device", "rank", "bundle");
    kernels.forEach(
        kernel ->
            table.row(
                kernel.operator(),
                kernel.device(),
                kernel.rank(),
                kernel.bundle(),
                kernel.serves() ? "" : "(overridden)"));
    table.print(call.out());
  }

  private static void write(List<InstalledKernel> kernels, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("kernels");
    for (InstalledKernel kernel : kernels) {
      json.writeStartObject();
      json.writeStringField("operator", kernel.operator());
      json.writeStringField("device", kernel.device());
      json.writeNumberField("rank", kernel.rank());
      json.writeStringField("bundle", kernel.bundle());
      json.writeBooleanField("serves", kernel.serves());
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
