package dev.oarlock.cli.internal.commands;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.oarlock.cli.Command;
import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Options;
import dev.oarlock.cli.Services;
import dev.oarlock.cli.Table;
import dev.oarlock.cli.internal.Build;
import dev.oarlock.core.Settings;
import dev.oarlock.core.machine.Topology;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Explains the start-up: each value with its origin, and each service with why it is there or not.
 */
public final class DoctorCommand implements Command {
  private record Fact(String name, Object value, String origin) {}

  @Override
  public String name() {
    return "doctor";
  }

  @Override
  public String summary() {
    return "Show each setting and where it came from, and why each service is present or absent.";
  }

  @Override
  public void describe(CommandSpec spec) {
    spec.addOption(Options.json());
  }

  @Override
  public void run(Invocation call) throws IOException {
    Settings settings = call.engine().settings();
    Topology topology = Topology.detect();
    List<Fact> facts = facts(settings, topology);
    Map<String, Services.State> services = Services.of(call.engine());
    Map<String, String> childVariables = new TreeMap<>();
    topology.prepareChild(childVariables, settings);
    childVariables.replaceAll(System.getenv()::getOrDefault);
    if (call.has("--json")) {
      call.printJson(
          json -> {
            writeFacts(json, facts);
            writeServices(json, services);
            writeTexts(json, "child_environment", childVariables);
            writeTexts(json, "deployed", call.deploy().states());
          });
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
        name -> facts.add(new Fact(name, settings.get(name), settings.origin(name))));
    return facts;
  }

  private static void writeFacts(JsonGenerator json, List<Fact> facts) throws IOException {
    Map<String, String> origins = new LinkedHashMap<>();
    for (Fact fact : facts) {
      json.writeObjectField(fact.name, fact.value);
      origins.put(fact.name, fact.origin);
    }
    writeTexts(json, "origins", origins);
  }

  private static void writeServices(JsonGenerator json, Map<String, Services.State> services)
      throws IOException {
    json.writeObjectFieldStart("services");
    for (Map.Entry<String, Services.State> service : services.entrySet()) {
      json.writeObjectFieldStart(service.getKey());
      json.writeBooleanField("present", service.getValue().present());
      json.writeStringField("reason", service.getValue().reason());
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private static void writeTexts(JsonGenerator json, String field, Map<String, String> texts)
      throws IOException {
    json.writeObjectFieldStart(field);
    for (Map.Entry<String, String> text : texts.entrySet()) {
      json.writeStringField(text.getKey(), text.getValue());
    }
    json.writeEndObject();
  }
}
