package dev.oarlock.server.internal;

import dev.oarlock.server.internal.http.Admission;
import dev.oarlock.server.internal.http.Exchange;
import dev.oarlock.server.internal.http.Router;
import dev.oarlock.server.internal.models.Repository;
import dev.oarlock.server.internal.models.ServedModel;
import dev.oarlock.server.internal.models.Usage;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.function.LongSupplier;
import java.util.function.ToDoubleFunction;

/** What Prometheus scrapes. No label comes from a request, so their number is bounded. */
final class Metrics implements Router.Observer {
  private static final double NANOS = 1e9;

  private final PrometheusRegistry registry = new PrometheusRegistry();
  private final Counter requests =
      Counter.builder()
          .name("oarlock_requests_total")
          .help("Requests that were answered.")
          .labelNames("route", "status")
          .withoutExemplars()
          .register(registry);
  private final Histogram durations =
      Histogram.builder()
          .name("oarlock_request_duration_seconds")
          .help("From a request's arrival to the end of its answer.")
          .labelNames("route")
          .classicOnly()
          .classicUpperBounds(0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)
          .withoutExemplars()
          .register(registry);

  private final Repository repository;

  Metrics(Repository repository, Admission admission) {
    this.repository = repository;
    gauge("oarlock_requests_in_progress", "Requests that wait or run.", admission::inProgress);
    gauge(
        "oarlock_requests_capacity",
        "How many may, before the next gets 429.",
        admission::capacity);
    Runtime jvm = Runtime.getRuntime();
    gauge(
        "oarlock_heap_used_bytes",
        "The Java heap, with its garbage.",
        () -> jvm.totalMemory() - jvm.freeMemory());
    GaugeWithCallback.builder()
        .name("oarlock_model_ready")
        .help("1 for a version that serves, and 0 for one that cannot or need not.")
        .labelNames("model", "version")
        .callback(this::tellReadiness)
        .register(registry);
    count("oarlock_model_runs_total", "Runs that gave an answer.", use -> use.succeeded.count());
    count("oarlock_model_failures_total", "Runs that did not.", use -> use.failed.count());
    count(
        "oarlock_model_run_seconds_total",
        "Time spent computing.",
        use -> use.computed.infer.nanos() / NANOS);
    count(
        "oarlock_model_wait_seconds_total",
        "Time spent waiting for a turn.",
        use -> use.waited.nanos() / NANOS);
  }

  private void tellReadiness(GaugeWithCallback.Callback series) {
    for (Repository.Entry entry : repository.index()) {
      series.call(entry.problem().isEmpty() ? 1 : 0, entry.name(), Long.toString(entry.version()));
    }
  }

  private void gauge(String name, String help, LongSupplier value) {
    GaugeWithCallback.builder()
        .name(name)
        .help(help)
        .callback(series -> series.call((double) value.getAsLong()))
        .register(registry);
  }

  private void count(String name, String help, ToDoubleFunction<Usage> value) {
    CounterWithCallback.builder()
        .name(name)
        .help(help)
        .labelNames("model", "version")
        .callback(
            series -> {
              for (ServedModel model : repository.loaded()) {
                series.call(
                    value.applyAsDouble(model.usage()),
                    model.name(),
                    Long.toString(model.version()));
              }
            })
        .register(registry);
  }

  @Override
  public void answered(String route, int status, long nanos) {
    requests.labelValues(route, Integer.toString(status)).inc();
    durations.labelValues(route).observe(nanos / NANOS);
  }

  void send(Exchange exchange) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, registry.scrape());
    exchange.send(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
  }
}
