package io.tidemark.cluster.source;

import io.tidemark.cluster.catalog.CatalogChanges;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Failures;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.extract.Audience;
import io.tidemark.extract.Cancellation;
import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.extract.Progress;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Completion;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Request;
import io.tidemark.model.request.UpdateMode;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One try at a source's next request.
 *
 * @param load empty for a scheduled one
 */
record Attempt(
    Identity source,
    Optional<UUID> load,
    LoadOptions options,
    SourceState state,
    AtomicLong rowsRead) {
  private static final Logger LOG = LoggerFactory.getLogger(Attempt.class);

  /** How an attempt ended, as the event that says so. */
  record Outcome(SourceEvent event) implements SourceCommand {}

  static Attempt next(Identity source, SourceState state) {
    Optional<Load> load = state.loads().next();
    return new Attempt(
        source,
        load.map(Load::id),
        load.map(Load::nextOptions).orElse(LoadOptions.AUTO),
        state,
        new AtomicLong());
  }

  Outcome run(Services services, Cancellation cancellation) {
    Packages packages =
        services.packages().of(source.generation(), OptionalLong.of(state.settled() + 1));
    Herald herald = new Herald(source, () -> state.head() + 1, packages, services.queues());
    try {
      return new Outcome(extract(services, cancellation, herald));
    } catch (RuntimeException | InternalError | LinkageError | StackOverflowError e) {
      herald.over();
      return new Outcome(failure(e, cancellation));
    }
  }

  private SourceEvent extract(Services services, Cancellation cancellation, Herald herald) {
    cancellation.check();

    Catalog catalog = services.catalogs().current();
    Source applied = source.source(catalog);
    UUID generation = source.generation();

    Job job =
        new Job(
            options,
            state.pointer(),
            Audience.of(applied, catalog),
            services.subscriptions().wantStock(generation),
            load.isEmpty(),
            herald,
            services.sourceLog(generation)::receipts,
            cancellation,
            progress(herald));
    Extraction found = services.extractor(applied, catalog).extract(applied.description(), job);
    cancellation.check();
    if (!found.description().shape().equals(applied.shape())) {
      new CatalogChanges(services).followDrift(source, found.description());
    }
    if (load.isEmpty()
        && found.content().isEmpty()
        && found.stock().isEmpty()
        && found.receipts().isEmpty()) {
      return new SourceEvent.Polled(found.pointer(), found.observation(), Instant.now());
    }
    Request request = herald.request(found.mode().toString(), found.selection(), found.content());
    return new SourceEvent.RequestCompleted(
        load,
        new Completion(request, found.stock(), found.receipts()),
        found.pointer(),
        found.observation(),
        found.more());
  }

  private Progress progress(Herald herald) {
    return new Progress() {
      @Override
      public void accept(long rows) {
        rowsRead.set(rows);
      }

      @Override
      public void expects(UpdateMode mode, String selection, Content content) {
        herald.expects(mode.toString(), selection, content);
      }
    };
  }

  private SourceEvent failure(Throwable failure, Cancellation cancellation) {
    if (cancellation.isCancelled()) {
      return new SourceEvent.LoadFailed(
          load,
          new Problem(
              ErrorCode.CANCELLED,
              "The load of " + source + " was cancelled.",
              "Nothing of it was delivered."),
          false);
    }
    Problem problem = Failures.logged(LOG, source + ", request " + (state.head() + 1), failure);
    return new SourceEvent.LoadFailed(load, problem, options.equals(LoadOptions.AUTO));
  }
}
