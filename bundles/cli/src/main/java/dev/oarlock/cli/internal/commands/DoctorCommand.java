package dev.oarlock.cli.internal.commands;

import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Services;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.internal.Build;
import dev.oarlock.core.Precision;
import dev.oarlock.core.Settings;
import dev.oarlock.core.machine.Topology;
import dev.oarlock.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Explains the start-up: each value with its origin, and each service with why it is there or not.
 */
public final class DoctorCommand extends Command {
  private record Fact(String name, Object value, String origin) {}

  public DoctorCommand() {
    super(
        "doctor",
        "Show each setting and where it came from, and why each service is present or absent.");
  }

  @Override
  public void describe(CommandSpec spec) {
    Options.of(spec).json();
  }

  @Override
  public void run(Invocation call) {
    Settings settings = call.engine().settings();
    Topology topology = Topology.detect();
    List<Fact> facts = facts(settings, topology);
    Map<String, Services.State> services = Services.of(call.engine());
    Map<String, String> childVariables = new TreeMap<>();
    topology.prepareChild(childVariables, settings);
    childVariables.replaceAll(System.getenv()::getOrDefault);
    if (call.has("--json")) {
      Map<String, Object> json = toJson(facts, services);
      json.put("child_environment", childVariables);
      json.put("deployed", call.deploy().states());
      call.printJson(json);
      return;
    }
    Table table = new Table().row("settings");
    facts.forEach(fact -> table.row("  " + fact.name, fact.value, fact.origin));
    table.row("services");
    services.forEach(
        (name, service) ->
            table.row("  " + name, service.present() ? "present" : "absent", service.reason()));
    table.row("variables for child processes");
    childVariables.forEach((name, value) -> table.row("  " + name, value));
    table.print(call.out());
    Table deployed = new Table().row("deploy folder " + call.deploy().folder());
    call.deploy().states().forEach((file, state) -> deployed.row("  " + file, state));
    deployed.print(call.out());
  }

  private static List<Fact> facts(Settings settings, Topology topology) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("version", Build.version(), "the build"));
    facts.add(new Fact("java", Runtime.version().toString(), System.getProperty("java.home")));
    facts.add(
        new Fact(
            "logical_processors",
            topology.logicalProcessors(),
            "the JVM, within affinity and cgroup quota"));
    facts.add(new Fact("physical_cores", topology.physicalCores(), topology.origin()));
    facts.add(new Fact("hyper_threading", topology.hyperThreading(), topology.origin()));
    Settings.NAMES.forEach(
        name -> facts.add(new Fact(name, settings.get(name), origin(settings, name))));
    return facts;
  }

  private static String origin(Settings settings, String name) {
    Precision forPictures = settings.precisionOr(Precision.FAST);
    return name.equals("precision") && forPictures != settings.precision()
        ? "default; " + forPictures + " for OCR and predict"
        : settings.origin(name);
  }

  private static Map<String, Object> toJson(
      List<Fact> facts, Map<String, Services.State> services) {
    Map<String, Object> origins = new LinkedHashMap<>();
    Map<String, Object> states = new LinkedHashMap<>();
    Map<String, Object> json = new LinkedHashMap<>();
    for (Fact fact : facts) {
      json.put(fact.name, fact.value);
      origins.put(fact.name, fact.origin);
    }
    services.forEach(
        (name, state) ->
            states.put(name, Json.object("present", state.present(), "reason", state.reason())));
    json.put("origins", origins);
    json.put("services", states);
    return json;
  }
}
