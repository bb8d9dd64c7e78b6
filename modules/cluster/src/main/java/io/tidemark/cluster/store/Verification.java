package io.tidemark.cluster.store;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Futures;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.storage.catalog.Verifications;
import io.tidemark.storage.pack.ScratchPackages;
import io.tidemark.storage.store.Evidence;
import io.tidemark.storage.store.StoreState;
import io.tidemark.storage.store.StoreTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Compares a store with its feeds. It moves no pointer and changes no row. Checksums, where both
 * sides have them, only choose the rows that are compared.
 */
final class Verification {
  private static final Logger LOG = LoggerFactory.getLogger(Verification.class);

  private final Identity self;
  private final Services services;
  private final Catalog catalog;
  private final Store store;
  private final StoreTable table;
  private final List<Delivery> pending = new ArrayList<>();
  private final List<Delivery> openings = new ArrayList<>();
  private final Map<UUID, Buckets> narrowed = new HashMap<>();
  private final List<ScratchPackages> scratch = new ArrayList<>();

  Verification(Identity self, Services services) {
    this.self = self;
    this.services = services;
    catalog = services.catalogs().current();
    store = self.store(catalog);
    table = services.tables().of(store, catalog);
  }

  VerifyReport run() {
    StoreState state = table.state();
    try {
      for (Feed feed : store.feeds()) {
        // A feed that has delivered nothing yet has only changes that wait.
        state.position(feed.generation()).ifPresent(position -> hear(feed, position.number()));
      }
      VerifyReport report = table.compare(new Evidence(pending, openings, narrowed));
      new Verifications(services.databases().own()).record(self.generation(), report);
      if (report.differences() > 0) {
        LOG.warn("{}: {} rows differ from its feeds", self, report.differences());
      }
      return report;
    } finally {
      scratch.forEach(ScratchPackages::close);
    }
  }

  private void hear(Feed feed, long position) {
    Witness witness = witness(feed);
    checkFilled(feed);
    Optional<Witness.Doubt> doubt =
        table
            .checksumSql(feed)
            .filter(sql -> witness.hasChecksums())
            .flatMap(sql -> doubt(witness, sql));
    if (doubt.filter(rows -> rows.buckets().isEmpty()).isPresent()) {
      return;
    }
    Witness.Account account = witness.account(doubt);
    if (account.narrowed()) {
      narrowed.put(feed.generation(), doubt.orElseThrow().buckets());
    }
    services
        .log(Identity.of(feed), catalog)
        .following(position, Math.toIntExact(Math.max(0, account.head() - position)))
        .forEach(
            request -> pending.add(new Delivery(feed.generation(), Delivery.Kind.NEXT, request)));
    long number = account.head();
    for (Content content : account.waiting()) {
      pending.add(delivery(feed, Delivery.Kind.NEXT, ++number, content));
    }
    openings.add(delivery(feed, Delivery.Kind.OPENING, number, account.stock()));
  }

  private void checkFilled(Feed feed) {
    if (services
        .subscriptions()
        .find(feed.generation(), Subscription.idOf(store.generation()))
        .flatMap(known -> known.need().or(() -> known.opening().map(Delivery::kind)))
        .equals(Optional.of(Delivery.Kind.COLUMNS))) {
      throw ErrorCode.REFUSED.because(
          self + " has yet to fill the columns that " + feed.name() + " has gained.",
          "Resume it if it is paused, load the source, and verify it then.");
    }
  }

  /** Both sides are summed at the same time. Empty where all rows are in doubt. */
  private Optional<Witness.Doubt> doubt(Witness witness, ChecksumSql sql) {
    CompletableFuture<Checksums> ours =
        CompletableFuture.supplyAsync(
            () -> table.checksums(sql::ofStore), services.threads().applying());
    return witness
        .checksums(sql)
        .flatMap(theirs -> theirs.differingFrom(Futures.await(ours)))
        .map(buckets -> new Witness.Doubt(sql, buckets));
  }

  private Witness witness(Feed feed) {
    Identity identity = Identity.of(feed);
    if (feed.startsNow()) {
      throw cannot(feed, "the store takes it only from some point on (start: now)");
    } else if (feed.name().isSource() && !identity.source(catalog).definition().canGiveStock()) {
      throw cannot(feed, "pushes and outboxes keep no rows to compare with");
    }
    ScratchPackages packages = new ScratchPackages(services.packages(), feed.generation());
    scratch.add(packages);
    return feed.name().isSource()
        ? new SourceWitness(services, catalog, identity, packages)
        : new StoreWitness(services.tables().of(identity.store(catalog), catalog), packages);
  }

  private static Delivery delivery(Feed feed, Delivery.Kind kind, long number, Content content) {
    Instant now = Instant.now();
    return new Delivery(
        feed.generation(),
        kind,
        new Request(UUID.randomUUID(), number, "verify", "", content, now, now));
  }

  private TidemarkException cannot(Feed feed, String why) {
    return ErrorCode.REFUSED.because(
        self + " cannot be compared with " + feed.name() + ": " + why + ".",
        "Only a store that has had all rows of its tables, queries, files or stores can be verified.");
  }
}
