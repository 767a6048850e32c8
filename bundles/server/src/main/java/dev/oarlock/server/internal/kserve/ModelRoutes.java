package dev.oarlock.server.internal.kserve;

import dev.oarlock.core.TensorInfo;
import dev.oarlock.json.Json;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.HttpError;
import dev.oarlock.server.internal.http.JsonField;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.server.internal.models.Repository;
import dev.oarlock.server.internal.models.ServedModel;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What KServe and Triton tell of models, and Triton's repository calls. */
public record ModelRoutes(Repository repository) {
  static final List<String> PREFIXES =
      List.of("/v2/models/{model}", "/v2/models/{model}/versions/{version}");

  private static final String PLATFORM = "paddle";

  public void addTo(Router router) {
    router.get(
        "/v2/models/stats", exchange -> exchange.sendJson(Statistics.of(repository.loaded())));
    for (String prefix : PREFIXES) {
      router.get(prefix, describing(this::metadata));
      router.get(prefix + "/ready", describing(ModelRoutes::readiness));
      router.get(prefix + "/config", describing(ModelRoutes::configuration));
      router.get(prefix + "/stats", this::statistics);
    }
    router.post("/v2/repository/index", this::index);
    router.post("/v2/repository/models/{model}/load", this::load);
    router.post("/v2/repository/models/{model}/unload", this::unload);
  }

  /** The model that the path names. */
  public static ServedModel hold(Repository repository, Exchange exchange) {
    return repository.hold(exchange.path("model").orElseThrow(), exchange.path("version"));
  }

  private Router.Handler describing(Function<ServedModel, Object> description) {
    return exchange -> {
      try (ServedModel served = hold(repository, exchange)) {
        exchange.sendJson(description.apply(served));
      }
    };
  }

  /** Without a version, of all that are loaded. */
  private void statistics(Exchange exchange) throws IOException {
    try (ServedModel named = hold(repository, exchange)) {
      List<ServedModel> all =
          repository.loaded().stream().filter(one -> one.name().equals(named.name())).toList();
      exchange.sendJson(Statistics.of(exchange.path("version").isPresent() ? List.of(named) : all));
    }
  }

  private Object metadata(ServedModel served) {
    Function<TensorInfo, Object> tensor =
        info ->
            Json.object(
                "name", info.name(), "datatype", Datatypes.name(info), "shape", shape(info));
    return Json.object(
        "name", served.name(),
        "versions",
            repository.index(served.name()).stream()
                .filter(entry -> entry.problem().isEmpty())
                .map(entry -> Long.toString(entry.version()))
                .toList(),
        "platform", PLATFORM,
        "inputs", served.model().inputs().stream().map(tensor).toList(),
        "outputs", served.model().outputs().stream().map(tensor).toList());
  }

  private static List<Long> shape(TensorInfo info) {
    return info.shape().orElse(List.of(-1L));
  }

  private static Object readiness(ServedModel served) {
    Optional<String> problem = served.model().whyNotReady();
    if (problem.isPresent()) {
      throw HttpError.badRequest("model '" + served.name() + "' is not ready: " + problem.get());
    }
    return Json.object("name", served.name(), "ready", true);
  }

  /** Triton leaves a batch's axis out of the sizes. A batch has no limit but the body's. */
  private static Object configuration(ServedModel served) {
    int batchAxes = served.takesBatches() ? 1 : 0;
    Function<TensorInfo, Map<String, Object>> tensor =
        info ->
            Json.object(
                "name",
                info.name(),
                "data_type",
                "TYPE_" + Datatypes.name(info),
                "dims",
                shape(info).stream().skip(batchAxes).toList());
    List<Map<String, Object>> inputs = served.model().inputs().stream().map(tensor).toList();
    inputs.forEach(input -> input.put("format", "FORMAT_NONE"));
    return Json.object(
        "name",
        served.name(),
        "platform",
        PLATFORM,
        "backend",
        "oarlock",
        "max_batch_size",
        served.takesBatches() ? Integer.MAX_VALUE : 0,
        "input",
        inputs,
        "output",
        served.model().outputs().stream().map(tensor).toList());
  }

  private void index(Exchange exchange) throws IOException {
    boolean readyOnly = JsonField.parse(exchange.body().readAllBytes()).get("ready").truth(false);
    exchange.sendJson(
        repository.index().stream()
            .filter(entry -> !readyOnly || entry.problem().isEmpty())
            .map(ModelRoutes::describe)
            .toList());
  }

  public static Map<String, Object> describe(Repository.Entry entry) {
    return Json.object(
        "name", entry.name(),
        "version", Long.toString(entry.version()),
        "state", entry.problem().isEmpty() ? "READY" : "UNAVAILABLE",
        "reason", entry.problem().or(entry::warning).orElse(""));
  }

  private void load(Exchange exchange) throws IOException {
    JsonField parameters = JsonField.parse(exchange.body().readAllBytes()).get("parameters");
    for (String name : parameters.names()) {
      if (name.equals("config") || name.startsWith("file:")) {
        throw parameters
            .get(name)
            .refuse("is not supported: models come from the server's folder alone");
      }
    }
    repository.load(exchange.path("model").orElseThrow());
    exchange.sendJson(Map.of());
  }

  private void unload(Exchange exchange) throws IOException {
    JsonField.parse(exchange.body().readAllBytes());
    repository.unload(exchange.path("model").orElseThrow());
    exchange.sendJson(Map.of());
  }
}
