package io.tidemark.cluster.store;

import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.source.SourceCommand;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Request;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.catalog.Verifications;
import io.tidemark.storage.pack.ScratchPackages;
import io.tidemark.storage.store.StoreState;
import io.tidemark.storage.store.StoreTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compares a store with its feeds. It moves no pointer and changes no row. */
final class Verification {
  private static final Logger LOG = LoggerFactory.getLogger(Verification.class);

  private final Identity self;
  private final Services services;
  private final List<Delivery> pending = new ArrayList<>();
  private final List<Delivery> openings = new ArrayList<>();
  private final List<ScratchPackages> scratch = new ArrayList<>();

  Verification(Identity self, Services services) {
    this.self = self;
    this.services = services;
  }

  VerifyReport run() {
    Catalog catalog = services.catalogs().current();
    Store store = self.store(catalog);
    StoreTable table = services.tables().of(store, catalog);
    StoreState state = table.state();
    try {
      for (Feed feed : store.feeds()) {
        // A feed that has delivered nothing yet has only changes that wait.
        state
            .position(feed.generation())
            .ifPresent(position -> read(feed, position.number(), catalog));
      }
      VerifyReport report = table.compare(pending, openings);
      new Verifications(services.databases().own()).record(self.generation(), report);
      if (report.differences() > 0) {
        LOG.warn("{}: {} rows differ from its feeds", self, report.differences());
      }
      return report;
    } finally {
      scratch.forEach(ScratchPackages::close);
    }
  }

  private void read(Feed feed, long position, Catalog catalog) {
    Identity identity = Identity.of(feed);
    if (feed.startsNow()) {
      throw cannot(feed, "the store takes it only from some point on (start: now)");
    } else if (feed.name().isSource()) {
      readSource(feed, position, catalog);
      return;
    }
    Request stock = services.tables().of(identity.store(catalog), catalog).stock();
    scratch(feed).adopt(stock.content().batch());
    addPending(feed, position, stock.number(), catalog);
    openings.add(new Delivery(feed.generation(), Delivery.Kind.OPENING, stock));
  }

  private void readSource(Feed feed, long position, Catalog catalog) {
    Identity identity = Identity.of(feed);
    Source source = identity.source(catalog);
    if (!source.definition().canGiveStock()) {
      throw cannot(feed, "pushes and outboxes keep no rows to compare with");
    }
    SourceCommand.Description now = services.describe(identity);
    addPending(feed, position, now.head(), catalog);
    Job job =
        new Job(
            LoadOptions.AUTO,
            now.pointer(),
            Audience.of(source, catalog),
            true,
            scratch(feed),
            services.sourceLog(feed.generation())::receipts,
            new Cancellation(),
            rows -> {});
    Extraction found = services.extractor(source, catalog).extract(source.description(), job);

    Content stock =
        found
            .stock()
            .orElseThrow(
                () ->
                    cannot(
                        feed,
                        found.more()
                            ? "several of its files wait to be loaded"
                            : String.join(" ", found.observation().notes())));
    if (found.content().replaces().filter(Selection::isAll).isPresent()) {
      // Whatever has changed at the source waits for the next load, so the last one is the measure.
      Optional<Content> last =
          services.log(identity, catalog).find(now.head()).map(Request::content);
      stock =
          last.filter(content -> content.replaces().filter(Selection::isAll).isPresent())
              .orElse(stock);
    } else {
      pending.add(delivery(feed, Delivery.Kind.NEXT, now.head() + 1, found.content()));
    }
    openings.add(delivery(feed, Delivery.Kind.OPENING, now.head() + 1, stock));
  }

  private void addPending(Feed feed, long position, long through, Catalog catalog) {
    services
        .log(Identity.of(feed), catalog)
        .following(position, Math.toIntExact(Math.max(0, through - position)))
        .forEach(
            request -> pending.add(new Delivery(feed.generation(), Delivery.Kind.NEXT, request)));
  }

  private static Delivery delivery(Feed feed, Delivery.Kind kind, long number, Content content) {
    Instant now = Instant.now();
    return new Delivery(
        feed.generation(),
        kind,
        new Request(UUID.randomUUID(), number, "verify", "", content, now, now));
  }

  private ScratchPackages scratch(Feed feed) {
    ScratchPackages packages = new ScratchPackages(services.packages(), feed.generation());
    scratch.add(packages);
    return packages;
  }

  private TidemarkException cannot(Feed feed, String why) {
    return ErrorCode.REFUSED.because(
        self + " cannot be compared with " + feed.name() + ": " + why + ".",
        "See docs/verifying.md for what can be verified.");
  }
}
