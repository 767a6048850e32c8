package dev.oarlock.server.internal.page;

import dev.oarlock.cli.Invocation;
import dev.oarlock.core.Settings;
import dev.oarlock.core.TensorInfo;
import dev.oarlock.json.Json;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.JsonField;
import dev.oarlock.server.internal.http.Resources;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.server.internal.kserve.ModelRoutes;
import dev.oarlock.server.internal.models.Repository;
import dev.oarlock.server.internal.models.ServedModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The web page's files, and what it alone asks for. */
public record PageRoutes(Invocation call, Repository repository, List<String> ocrModels) {
  private static final List<String> FILES =
      List.of(
          "icon.svg",
          "receipt.png",
          "base.css",
          "read.css",
          "models.css",
          "app.js",
          "api.js",
          "dom.js",
          "read.js",
          "files.js",
          "lines.js",
          "blocks.js",
          "token.js",
          "models.js",
          "graph.js",
          "system.js");

  public void addTo(Router router) {
    router.getPublic("/", Resources.route("page/index.html"));
    FILES.forEach(file -> router.getPublic("/page/" + file, Resources.route("page/" + file)));
    router.get("/page/state", this::sendState);
    router.get("/page/models/{model}", this::sendGraph);
    router.post("/page/models/{model}/steps", this::sendSteps);
  }

  private void sendState(Exchange exchange) throws IOException {
    Settings settings = call.engine().settings();
    Map<String, Object> state =
        Json.object(
            "version", Resources.version(),
            "trainers", settings.trainerCount(),
            "threads", settings.threads(),
            "maxBody", exchange.maxBodyBytes(),
            "ocr", ocrModels,
            "models", repository.index().stream().map(ModelRoutes::describe).toList(),
            "loads",
                repository.loaded().stream()
                    .collect(
                        Collectors.groupingBy(
                            ServedModel::name,
                            Collectors.mapping(ServedModel::loadedMillis, Collectors.toList()))));
    state.putAll(FrameworkView.of(call));
    exchange.sendJson(state);
  }

  private void sendGraph(Exchange exchange) throws IOException {
    try (ServedModel served = ModelRoutes.hold(repository, exchange)) {
      List<Object> inputs = new ArrayList<>();
      for (TensorInfo input : served.model().inputs()) {
        List<Long> shape = StepTimes.likelyShape(served, input);
        inputs.add(Json.object("name", input.name(), "type", input.describeType(), "shape", shape));
      }
      exchange.sendJson(
          Json.object(
              "version", Long.toString(served.version()),
              "format", served.format(),
              "kernels", served.model().kernels(),
              "inputs", inputs,
              "nodes", GraphView.of(served.graph())));
    }
  }

  private void sendSteps(Exchange exchange) throws IOException {
    try (ServedModel served = ModelRoutes.hold(repository, exchange)) {
      JsonField shapes = JsonField.parse(exchange.body().readAllBytes()).get("shapes");
      exchange.sendJson(
          exchange.inTurn(
              () -> StepTimes.measure(served.model(), shapes, exchange.maxBodyBytes())));
    }
  }
}
