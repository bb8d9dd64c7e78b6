package io.tidemark.cluster.source;

import com.google.common.base.CharMatcher;
import io.tidemark.cluster.api.Push;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.extract.Audience;
import io.tidemark.extract.file.PushExtractor;
import io.tidemark.extract.file.Pushed;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Futures;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Receipt;
import io.tidemark.storage.pack.ScratchPackages;
import io.tidemark.storage.queue.RequestLog;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Reads pushes into packages, and has their DataSource commit them. */
final class Pushes {
  static final String MODE = "push";
  private static final int LONGEST_KEY = 255;

  /** For rows that must fit into their request, since storing them would block. */
  private static final Packages NO_PACKAGES =
      new Packages() {
        @Override
        public void write(UUID batch, int number, byte[] data) {
          throw ErrorCode.TOO_LARGE.because("The rows need a package.", "");
        }

        @Override
        public byte[] read(UUID batch, int number) {
          throw new IllegalStateException("nothing was stored");
        }
      };

  private final Services services;

  Pushes(Services services) {
    this.services = services;
  }

  PushReport take(Push push) {
    Instant began = Instant.now();
    Catalog catalog = services.catalogs().current();
    Source source = catalog.source(push.source());
    RequestLog log = services.log(Identity.of(source), catalog);
    try (ScratchPackages packages = new ScratchPackages(services.packages(), source.generation())) {
      Herald herald =
          new Herald(Identity.of(source), () -> log.head() + 1, packages, services.queues());
      try {
        Pushed pushed =
            read(push, catalog, herald, coming -> herald.expects(MODE, push.label(), coming));
        // From here on the DataSource may commit it, even if no answer comes.
        packages.keep();
        return Futures.await(
                commit(herald.requestId(), push, source, pushed, Optional.empty(), began))
            .orElseThrow();
      } finally {
        herald.over();
      }
    }
  }

  /**
   * Reads by this node's copy of the catalog. The DataSource checks that the copy is current, once
   * for all pushes that it commits together.
   */
  CompletableFuture<Optional<PushReport>> takeAtOnce(Push push) {
    Instant began = Instant.now();
    Catalog catalog = services.catalogs().copy();
    Pushed pushed;
    try {
      pushed = read(push, catalog, NO_PACKAGES, coming -> {});
    } catch (TidemarkException e) {
      // Only the current catalog can tell whether the push is wrong.
      return CompletableFuture.completedFuture(Optional.empty());
    }
    return commit(
        UUID.randomUUID(),
        push,
        catalog.source(push.source()),
        pushed,
        Optional.of(catalog.version()),
        began);
  }

  private static Pushed read(
      Push push, Catalog catalog, Packages packages, Consumer<Content> coming) {
    Source source = catalog.source(push.source());
    if (!(source.definition().origin() instanceof Origin.Push)) {
      throw ErrorCode.INVALID.because(
          "Source \"" + push.source() + "\" takes no pushes.",
          "Use tidemark load, or a source with push: true.");
    }
    push.idempotencyKey().ifPresent(Pushes::checkKey);
    return new PushExtractor(source.definition())
        .read(
            source.description(),
            push.body(),
            push.label(),
            Audience.of(source, catalog),
            packages,
            coming);
  }

  private static void checkKey(String key) {
    if (key.isBlank()
        || key.length() > LONGEST_KEY
        || CharMatcher.javaIsoControl().matchesAnyOf(key)) {
      throw ErrorCode.INVALID.because(
          "An idempotency key has 1 to " + LONGEST_KEY + " printable characters.",
          "A UUID will do.");
    }
  }

  private CompletableFuture<Optional<PushReport>> commit(
      UUID request,
      Push push,
      Source source,
      Pushed pushed,
      Optional<Long> assumedCatalog,
      Instant began) {
    Optional<Receipt> receipt = push.idempotencyKey().map(key -> new Receipt(key, pushed.digest()));
    AtomicInteger sent = new AtomicInteger();
    return services
        .sources()
        .askAsync(
            Identity.of(source),
            Reply.class,
            replyTo -> {
              sent.incrementAndGet();
              return new SourceCommand.AcceptPush(
                  request, pushed.content(), receipt, push.label(), began, assumedCatalog, replyTo);
            })
        .thenApply(
            reply -> {
              if (reply instanceof SourceCommand.Accepted taken) {
                return Optional.of(
                    new PushReport(
                        push.source(), taken.request(), MODE, taken.rows(), taken.repeated()));
              } else if (sent.get() > 1) {
                // A node that froze with the first message may still commit it.
                throw ErrorCode.UNAVAILABLE.because(
                    "The definitions changed while " + Identity.of(source) + " did not answer.",
                    "Try again with the same idempotency key.");
              }
              return Optional.empty();
            });
  }
}
