package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Table;
import dev.oarlock.core.spi.InstalledKernel;
import dev.oarlock.json.Json;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;

/** Lists every installed kernel. */
public final class OpsCommand extends Command {
  public OpsCommand() {
    super("ops", "List the operators, with their devices and bundles.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).json();
  }

  @Override
  public void run(Invocation call) {
    List<InstalledKernel> kernels = call.engine().providers().kernels();
    if (call.has("--json")) {
      call.printJson(Map.of("kernels", kernels.stream().map(OpsCommand::toJson).toList()));
      return;
    }
    Table table = new Table().row("operator", "device", "rank", "bundle");
    for (InstalledKernel kernel : kernels) {
      String remark = kernel.serves() ? "" : "(overridden)";
      table.row(kernel.operator(), kernel.device(), kernel.rank(), kernel.bundle(), remark);
    }
    table.print(call.out());
  }

  private static Map<String, Object> toJson(InstalledKernel kernel) {
    return Json.object(
        "operator", kernel.operator(),
        "device", kernel.device(),
        "rank", kernel.rank(),
        "bundle", kernel.bundle(),
        "serves", kernel.serves());
  }
}
