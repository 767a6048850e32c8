package dev.oarlock.server.internal.page;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.Services;
import dev.oarlock.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;

/** The bundles, services and components of this moment, with why each absent one is absent. */
final class FrameworkView {
  private FrameworkView() {}

  static Map<String, Object> of(Invocation call) {
    Map<String, String> deployed = call.deploy().states();
    List<Object> services = new ArrayList<>();
    Services.of(call.engine())
        .forEach((name, state) -> services.add(row(name, state.present(), state.reason())));
    List<Object> files = new ArrayList<>();
    deployed.forEach(
        (name, state) -> files.add(row(name, !state.startsWith("not installed"), state)));
    return Json.object(
        "services",
        services,
        "deployFolder",
        call.deploy().folder().toString(),
        "deployed",
        files,
        "components",
        components(call.context()),
        "bundles",
        Arrays.stream(call.context().getBundles())
            .map(bundle -> describe(bundle, call.deploy().folder(), deployed))
            .toList());
  }

  private static Map<String, Object> row(String name, boolean present, String reason) {
    return Json.object("name", name, "present", present, "reason", reason);
  }

  private static Map<String, Object> describe(
      Bundle bundle, Path folder, Map<String, String> deployed) {
    boolean active = bundle.getState() == Bundle.ACTIVE;
    String reason =
        deployed.entrySet().stream()
            .filter(
                file ->
                    bundle.getLocation().startsWith(folder.resolve(file.getKey()).toUri() + "#"))
            .map(file -> active ? "from " + file.getKey() : file.getValue())
            .findFirst()
            .orElse(active ? "" : "it is not started");
    Map<String, Object> row = row(String.valueOf(bundle.getSymbolicName()), active, reason);
    row.put("version", bundle.getVersion().toString());
    return row;
  }

  private static List<Map<String, Object>> components(BundleContext context) {
    ServiceComponentRuntime runtime =
        context.getService(context.getServiceReference(ServiceComponentRuntime.class));
    List<Map<String, Object>> rows = new ArrayList<>();
    for (ComponentDescriptionDTO component : runtime.getComponentDescriptionDTOs()) {
      Optional<String> obstacle =
          runtime.getComponentConfigurationDTOs(component).stream()
              .findFirst()
              .map(FrameworkView::obstacle)
              .orElse(Optional.of("it is disabled, or waits for its configuration"));
      List<String> offered =
          Arrays.stream(component.serviceInterfaces).map(FrameworkView::simpleName).toList();
      rows.add(
          row(component.name, obstacle.isEmpty(), obstacle.orElse(String.join(", ", offered))));
    }
    return rows;
  }

  private static Optional<String> obstacle(ComponentConfigurationDTO state) {
    return switch (state.state) {
      case ComponentConfigurationDTO.UNSATISFIED_CONFIGURATION ->
          Optional.of("it waits for its configuration");
      case ComponentConfigurationDTO.FAILED_ACTIVATION ->
          Optional.of(
              "it has failed: " + String.valueOf(state.failure).lines().findFirst().orElse(""));
      case ComponentConfigurationDTO.UNSATISFIED_REFERENCE -> {
        List<String> lacking =
            Arrays.stream(state.unsatisfiedReferences).map(reference -> reference.name).toList();
        yield Optional.of(
            Arrays.stream(state.description.references)
                .filter(reference -> lacking.contains(reference.name))
                .map(reference -> reference.interfaceName)
                .collect(Collectors.joining(" and ", "it waits for a service: ", "")));
      }
      default -> Optional.empty();
    };
  }

  private static String simpleName(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }
}
