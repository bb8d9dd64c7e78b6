package io.tidemark.cluster.node;

import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.store.StoreCommand;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.storage.catalog.Retirements;
import io.tidemark.storage.queue.Subscriptions;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps every source and store of the catalog running, wherever its shard is, so that schedules go
 * on after a failover and a lost message delays work by seconds at most. The leader does it for
 * all.
 */
final class Waker implements Runnable {
  static final Duration PERIOD = Duration.ofSeconds(2);

  private static final Logger LOG = LoggerFactory.getLogger(Waker.class);
  private static final Duration PURGE_EVERY = Duration.ofSeconds(30);

  private final Services services;
  private final BooleanSupplier leads;
  private Instant purged = Instant.now();

  Waker(Services services, BooleanSupplier leads) {
    this.services = services;
    this.leads = leads;
  }

  @Override
  public void run() {
    try {
      // Every node reads the catalog, since its actors look at this node's copy.
      Catalog catalog = services.catalogs().current();
      if (leads.getAsBoolean()) {
        wake(catalog);
      }
    } catch (RuntimeException e) {
      LOG.debug("Nothing was woken this time", e); // Arbiter reports the outage.
    }
  }

  private void wake(Catalog catalog) {
    catalog
        .sources()
        .values()
        .forEach(source -> services.sources().tell(Identity.of(source), new SourceCommand.Wake()));
    Map<UUID, Identity> stores =
        catalog.stores().values().stream()
            .collect(Collectors.toMap(Store::generation, Identity::of));
    stores.values().forEach(store -> services.stores().tell(store, new StoreCommand.Tick()));
    for (Subscriptions.Lag lag : services.subscriptions().lagging()) {
      Optional.ofNullable(stores.get(lag.store()))
          .ifPresent(
              store ->
                  services.stores().tell(store, new StoreCommand.Wake(Optional.of(lag.feed()))));
    }
    if (purged.plus(PURGE_EVERY).isBefore(Instant.now())) {
      purged = Instant.now();
      services.threads().housekeeping().execute(this::purge);
    }
  }

  private void purge() {
    try {
      new Retirements(services.databases().own()).purge();
    } catch (TidemarkException e) {
      LOG.warn("What was dropped stays for now: {}", e.problem().cause());
    }
  }
}
