package io.tidemark.server.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.QueueStatus;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.StoreStatus;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.model.request.Observation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The installation's status as gauges. Those of a dropped source or store go with it. */
final class StatusGauges {
  private enum Gauge {
    STATUS_UP("1 if this node could collect the status that the other gauges show"),
    NODES("Members of the cluster"),
    FAILED("1 if the source or store has failed and needs attention"),
    PAUSED("1 if the source or store is paused"),
    FLOOR_AGE_SECONDS("How far a source's floor lies in the past"),
    LAST_LOAD_AGE_SECONDS("The time since a source's last load"),
    QUEUE_BYTES("The bytes that a queue retains"),
    QUEUE_HEAD("The number of a queue's latest request"),
    LAG_REQUESTS("Requests that a subscriber has not confirmed"),
    LAG_ROWS("Rows that a subscriber has not confirmed"),
    LAG_SECONDS("The age of the oldest request that a subscriber has not confirmed"),
    SUBSCRIBER_ENDED("1 if a subscriber stayed away too long and must start over"),
    QUARANTINED_ROWS("Rows in a store's error stack"),
    VERIFY_DIFFERENCES("Differences that a store's last verification found and left");

    private final String description;

    Gauge(String description) {
      this.description = description;
    }
  }

  private final Map<Gauge, MultiGauge> gauges = new HashMap<>();
  private final Map<Gauge, List<MultiGauge.Row<?>>> rows = new HashMap<>();

  StatusGauges(MeterRegistry registry) {
    for (Gauge gauge : Gauge.values()) {
      String name = "tidemark." + gauge.name().toLowerCase(Locale.ROOT).replace('_', '.');
      gauges.put(gauge, MultiGauge.builder(name).description(gauge.description).register(registry));
    }
  }

  void show(Optional<Status> collected, Instant now) {
    rows.clear();
    flag(Gauge.STATUS_UP, Tags.empty(), collected.isPresent());
    collected.ifPresent(
        status -> {
          status.sources().forEach(source -> source(source, now));
          status.stores().forEach(store -> store(store, now));
          status.nodes().stream()
              .collect(
                  Collectors.groupingBy(
                      node -> node.reachable() ? node.status() : "Unreachable",
                      Collectors.counting()))
              .forEach((state, count) -> add(Gauge.NODES, Tags.of("status", state), count));
        });
    gauges.forEach((gauge, meter) -> meter.register(rows.getOrDefault(gauge, List.of()), true));
  }

  private void source(SourceStatus source, Instant now) {
    Tags tags = Metrics.tags(FeedName.source(source.name()));
    flag(Gauge.FAILED, tags, source.state() == SourceStatus.State.FAILED);
    flag(Gauge.PAUSED, tags, source.state() == SourceStatus.State.PAUSED);
    source
        .observation()
        .flatMap(Observation::floorTime)
        .ifPresent(floor -> add(Gauge.FLOOR_AGE_SECONDS, tags, age(floor, now)));
    source.lastLoad().ifPresent(last -> add(Gauge.LAST_LOAD_AGE_SECONDS, tags, age(last, now)));
    queue(source.queue(), tags, now);
  }

  private void store(StoreStatus store, Instant now) {
    Tags tags = Metrics.tags(FeedName.store(store.name()));
    flag(Gauge.FAILED, tags, store.state() == StoreOutcome.State.FAILED);
    flag(Gauge.PAUSED, tags, store.state() == StoreOutcome.State.PAUSED);
    add(Gauge.QUARANTINED_ROWS, tags, store.quarantined());
    store
        .verified()
        .ifPresent(
            report ->
                add(Gauge.VERIFY_DIFFERENCES, tags, report.repaired() ? 0 : report.differences()));
    queue(store.queue(), tags, now);
  }

  private void queue(QueueStatus queue, Tags feed, Instant now) {
    add(Gauge.QUEUE_BYTES, feed, queue.bytes());
    add(Gauge.QUEUE_HEAD, feed, queue.head());
    for (SubscriberStatus subscriber : queue.subscribers()) {
      Tags tags =
          feed.and("subscriber", subscriber.name(), "outside", String.valueOf(!subscriber.store()));
      add(Gauge.LAG_REQUESTS, tags, subscriber.lagRequests());
      add(Gauge.LAG_ROWS, tags, subscriber.lagRows());
      add(Gauge.LAG_SECONDS, tags, age(subscriber.lagSince().orElse(now), now));
      flag(Gauge.SUBSCRIBER_ENDED, tags, subscriber.state() == SubscriberStatus.State.ENDED);
    }
  }

  private static long age(Instant since, Instant now) {
    return now.getEpochSecond() - since.getEpochSecond();
  }

  private void flag(Gauge gauge, Tags tags, boolean holds) {
    add(gauge, tags, holds ? 1 : 0);
  }

  private void add(Gauge gauge, Tags tags, long value) {
    rows.computeIfAbsent(gauge, unused -> new ArrayList<>()).add(MultiGauge.Row.of(tags, value));
  }
}
