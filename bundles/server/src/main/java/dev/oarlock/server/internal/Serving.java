package dev.oarlock.server.internal;

import dev.oarlock.cli.Invocation;
import dev.oarlock.cli.ocr.FileBatch;
import dev.oarlock.cli.ocr.ParseFlags;
import dev.oarlock.core.InternalErrorException;
import dev.oarlock.document.ParseOptions;
import dev.oarlock.json.Json;
import dev.oarlock.ocr.Ocr;
import dev.oarlock.ocr.shared.ModelNames;
import dev.oarlock.server.internal.http.AccessFilter;
import dev.oarlock.server.internal.http.Admission;
import dev.oarlock.server.internal.http.Listener;
import dev.oarlock.server.internal.http.Resources;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.server.internal.kserve.Inference;
import dev.oarlock.server.internal.kserve.ModelRoutes;
import dev.oarlock.server.internal.models.ModelFolders;
import dev.oarlock.server.internal.models.Repository;
import dev.oarlock.server.internal.paddlex.FileRoutes;
import dev.oarlock.server.internal.page.PageRoutes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The life of a server: puts its parts together, and takes them apart after a signal. */
final class Serving {
  private Serving() {}

  static void run(Invocation call, ServerOptions options) throws IOException, InterruptedException {
    FileBatch.prepareProcess();
    ModelFolders folders =
        options.models().map(ModelFolders::below).orElseGet(() -> examples(call));
    CountDownLatch stop = StopSignal.install();
    ParseOptions reading = withoutDownloads(ParseFlags.read(call.arguments()));
    int trainers = call.engine().settings().trainerCount();
    try (Listener listener =
            new Listener(call.context(), options.address(), options.tls(), options.queue());
        Admission admission =
            new Admission(trainers, options.queue(), options.maxBodyBytes(), call::warn);
        Ocr ocr = Ocr.open(call.engine(), reading.ocr(), call.hub());
        FileRoutes files =
            new FileRoutes(call.engine(), call.hub(), ocr, reading, options.maxPages());
        Repository repository = new Repository(call.engine(), folders, call::warn)) {
      Metrics metrics = new Metrics(repository, admission);
      Router router = new Router(admission, metrics, failure -> reportBug(call, failure));
      addServerRoutes(router, metrics);
      new ModelRoutes(repository).addTo(router);
      new Inference(repository).addTo(router);
      files.addTo(router);
      new PageRoutes(call, repository, ModelNames.of(reading.ocr())).addTo(router);

      listener.start(new AccessFilter(options.token(), options.address(), router), router);
      if (options.tls().isEmpty() && !options.address().getAddress().isLoopbackAddress()) {
        call.warn("without --tls-cert, the token crosses the network in the clear");
      }
      call.out().println("listening on " + listener.url());
      call.out().flush();

      stop.await();
      admission.refuseNewRequests();
      listener.stopAccepting();
      admission.awaitIdle();
    }
  }

  private static void reportBug(Invocation call, Throwable failure) {
    Throwable bug =
        failure instanceof InternalErrorException ? failure : new InternalErrorException(failure);
    call.warn(bug.getMessage() + ", with the stack trace that --debug prints");
    if (call.has("--debug")) {
      failure.printStackTrace(call.err());
    }
  }

  /** Only the models that the flags name. */
  private static ParseOptions withoutDownloads(ParseOptions given) {
    ParseOptions options = given.withOcr(ModelNames::orStarter);
    for (String model : List.of("layout", "table")) {
      options = options.with(model, given.asMap().getOrDefault(model, "none"));
    }
    return options;
  }

  private static ModelFolders examples(Invocation call) {
    Path examples =
        Path.of(
            Objects.requireNonNullElse(call.context().getProperty("oarlock.home"), "."),
            "examples");
    return () ->
        Stream.of("digits", "digits-pdmodel", "starter/det", "starter/rec")
            .collect(Collectors.toMap(folder -> folder.replace('/', '-'), examples::resolve));
  }

  private static void addServerRoutes(Router router, Metrics metrics) {
    Map<String, Object> about =
        Json.object(
            "name", "oarlock",
            "version", Resources.version(),
            "extensions",
                List.of(
                    "binary_tensor_data",
                    "classification",
                    "model_configuration",
                    "model_repository",
                    "statistics"));
    router.get("/v2", exchange -> exchange.sendJson(about));
    router.getPublic("/v2/health/live", exchange -> exchange.sendJson(Map.of("live", true)));
    router.getPublic(
        "/v2/health/ready",
        exchange -> {
          exchange.requireReady();
          exchange.sendJson(Map.of("ready", true));
        });
    router.get("/metrics", metrics::send);
    router.getPublic("/openapi.yaml", Resources.route("openapi.yaml"));
  }
}
