package io.tidemark.server.metrics;

import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.tidemark.cluster.api.Activity;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.Problem;
import io.tidemark.model.report.Status;
import io.tidemark.model.request.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A node's metrics: counters of its own work, and gauges of the whole installation. */
public final class Metrics implements Activity {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private @Nullable StatusGauges gauges;

  @Override
  public void completed(FeedName feed, Request request) {
    Tags tags = tags(feed);
    registry.counter("tidemark.rows", tags).increment((double) request.rows());
    registry
        .timer("tidemark.request.duration", tags.and("mode", request.mode()))
        .record(Duration.between(request.began(), request.ended()));
  }

  @Override
  public void failed(FeedName feed, Problem problem) {
    registry
        .counter("tidemark.failures", tags(feed).and("code", problem.code().name()))
        .increment();
  }

  /** Counts an HTTP call, up to the start of its reply. */
  public void served(String operation, int status, long nanos) {
    registry
        .timer("tidemark.http.calls", "operation", operation, "status", Integer.toString(status))
        .record(nanos, TimeUnit.NANOSECONDS);
  }

  /** Prometheus's text form. The node's own metrics come even when the status cannot be had. */
  public synchronized String scrape(Optional<Status> status) {
    // Bound on first use, which keeps the management beans out of a node's start.
    if (gauges == null) {
      new JvmMemoryMetrics().bindTo(registry);
      new JvmThreadMetrics().bindTo(registry);
      new UptimeMetrics().bindTo(registry);
      gauges = new StatusGauges(registry);
    }
    gauges.show(status, Instant.now());
    return registry.scrape();
  }

  static Tags tags(FeedName feed) {
    return Tags.of("kind", feed.kind().toString(), "name", feed.name());
  }
}
