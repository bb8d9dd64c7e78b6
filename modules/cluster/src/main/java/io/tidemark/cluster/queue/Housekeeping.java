package io.tidemark.cluster.queue;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.queue.Subscription;
import io.tidemark.storage.pack.PackageSweeper;
import io.tidemark.storage.queue.RequestLog;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Trims one queue to its retention, and removes the packages that its owner no longer needs. */
public final class Housekeeping {
  private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
  private static final Duration AFTER_CHANGE = Duration.ofSeconds(10);
  private static final Duration WHEN_IDLE = Duration.ofMinutes(10);

  private final Identity owner;
  private final Services services;
  private final AtomicBoolean running = new AtomicBoolean();
  private Instant last = Instant.now();
  private long lastSettled = -1;

  public Housekeeping(Identity owner, Services services) {
    this.owner = owner;
    this.services = services;
  }

  /** Returns at once. See {@link PackageSweeper#sweep} for what the caller vouches for. */
  public void runIfDue(Duration retention, long settled, List<Batch> kept) {
    Duration pause =
        Collections.min(List.of(retention, settled == lastSettled ? WHEN_IDLE : AFTER_CHANGE));
    if (last.plus(pause).isAfter(Instant.now()) || !running.compareAndSet(false, true)) {
      return;
    }
    last = Instant.now();
    lastSettled = settled;
    services
        .threads()
        .housekeeping()
        .execute(
            () -> {
              try {
                run(retention, settled, kept);
              } catch (TidemarkException e) {
                LOG.warn("{}: old requests stay for now: {}", owner, e.problem().cause());
              } finally {
                running.set(false);
              }
            });
  }

  private void run(Duration retention, long settled, List<Batch> kept) {
    Catalog catalog = services.catalogs().current();
    UUID generation = owner.generation();
    services
        .subscriptions()
        .changeAll(generation, subscription -> subscription.endedIfAbsent(Instant.now()));
    long confirmed =
        services.subscriptions().of(generation).stream()
            .filter(subscription -> !subscription.ended())
            .mapToLong(Subscription::position)
            .min()
            .orElse(Long.MAX_VALUE - 1);
    RequestLog log = services.log(owner, catalog);
    long oldest = log.trim(confirmed, retention);
    services
        .packages()
        .sweeper()
        .sweep(
            generation,
            settled,
            log,
            oldest,
            kept.stream().map(Batch::id).collect(Collectors.toSet()));
    if (!owner.feed().isSource()) {
      services.tables().of(owner.store(catalog), catalog).trimmed(oldest);
    } else if (owner.source(catalog).definition().origin() instanceof Origin.Push) {
      services.sourceLog(generation).forgetOldKeys();
    }
  }
}
