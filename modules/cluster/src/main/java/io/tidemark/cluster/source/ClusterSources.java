package io.tidemark.cluster.source;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cluster.api.Push;
import io.tidemark.cluster.api.Sources;
import io.tidemark.cluster.node.Services;
import io.tidemark.cluster.store.Downstream;
import io.tidemark.cluster.wire.Deadline;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.extract.Audience;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.catalog.Source;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;

/** Passes calls on to the DataSource that they concern. */
public final class ClusterSources implements Sources {

  private static final int POINTER_TRIES = 50;

  private final Services services;
  private final Downstream downstream;
  private final Pushes pushes;

  public ClusterSources(Services services, Downstream downstream) {
    this.services = services;
    this.downstream = downstream;
    pushes = new Pushes(services);
  }

  @Override
  public UUID startLoad(String source, LoadOptions options) {
    Source applied = services.catalogs().current().source(source);
    if (applied.definition().origin() instanceof Origin.Push) {
      throw ErrorCode.INVALID.because(
          "Source \"" + source + "\" is pushed to, so there is nothing to load.",
          "Use tidemark push " + source + " FILE.");
    }
    UUID id = UUID.randomUUID();
    services
        .sources()
        .ask(
            Identity.of(applied),
            Reply.Done.class,
            replyTo -> new SourceCommand.StartLoad(id, options, replyTo));
    return id;
  }

  @Override
  public LoadReport followLoad(String source, UUID id, Duration wait) {
    Deadline deadline = Deadline.in(wait);
    Catalog catalog = services.catalogs().current();
    Identity identity = Identity.of(catalog.source(source));
    SourceCommand.Progress progress;
    do {
      progress =
          services
              .sources()
              .ask(
                  identity,
                  SourceCommand.Progress.class,
                  replyTo -> new SourceCommand.FollowLoad(id, deadline.hold(), replyTo));
    } while (!progress.over() && !deadline.isOver());
    Load load = progress.load();
    List<RequestReport> requests =
        services.log(identity, catalog).after(load.after(), load.requests()).stream()
            .filter(request -> request.number() <= load.after() + load.requests())
            .map(request -> RequestReport.of(source, request))
            .toList();
    if (!progress.over()) {
      return new LoadReport(
          id,
          source,
          LoadReport.State.EXTRACTING,
          progress.rowsRead(),
          requests,
          List.of(),
          Optional.empty());
    }
    List<StoreOutcome> stores =
        load.requests() == 0 ? List.of() : downstream.await(identity, id, deadline);
    boolean applying =
        stores.stream().anyMatch(store -> store.state() == StoreOutcome.State.APPLYING);
    LoadReport.State state =
        applying
            ? LoadReport.State.APPLYING
            : load.problem().isPresent() ? LoadReport.State.FAILED : LoadReport.State.DONE;
    return new LoadReport(
        id,
        source,
        state,
        requests.stream().mapToLong(RequestReport::rows).sum(),
        requests,
        stores,
        load.problem());
  }

  @Override
  public PushReport push(Push push) {
    return pushes.take(push);
  }

  @Override
  public CompletionStage<Optional<PushReport>> pushAtOnce(Push push) {
    return pushes.takeAtOnce(push);
  }

  @Override
  public boolean cancel(String source) {
    return services
        .sources()
        .ask(identity(source), SourceCommand.Cancelled.class, SourceCommand.Cancel::new)
        .any();
  }

  @Override
  public void pause(String source) {
    services.sources().ask(identity(source), Reply.Done.class, SourceCommand.Pause::new);
  }

  @Override
  public void resume(String source) {
    services.sources().ask(identity(source), Reply.Done.class, SourceCommand.Resume::new);
  }

  @Override
  public Map<String, String> pointer(String source) {
    return services.describe(identity(source)).pointer().describe();
  }

  @Override
  public Map<String, String> setPointer(String source, String value) {
    Catalog catalog = services.catalogs().current();
    Source applied = catalog.source(source);
    return move(
            applied,
            now ->
                services
                    .extractor(applied, catalog)
                    .movePointer(
                        applied.description(), now.pointer(), value, Audience.of(applied, catalog)))
        .describe();
  }

  @Override
  public void resetPointer(String source) {
    Catalog catalog = services.catalogs().current();
    Source applied = catalog.source(source);
    if (!applied.definition().canGiveStock()) {
      throw ErrorCode.REFUSED.because(
          "Source \""
              + source
              + "\" cannot start over, since it cannot read again what it has delivered.",
          "Drop it and apply it again.");
    }
    move(
        applied,
        now -> {
          if (now.head() > 0) {
            Audience.of(applied, catalog).checkCanReplace(Selection.ALL);
          }
          return new Pointer.Unset(now.head() > 0);
        });
  }

  /** Waits a little for a gap between loads. */
  @CanIgnoreReturnValue
  private Pointer move(Source source, Function<SourceCommand.Description, Pointer> move) {
    for (int tries = 1; ; tries++) {
      SourceCommand.Description now = services.describe(Identity.of(source));
      Pointer moved = move.apply(now);
      try {
        services
            .sources()
            .ask(
                Identity.of(source),
                Reply.Done.class,
                replyTo -> new SourceCommand.SetPointer(now.pointer(), moved, replyTo));
        return moved;
      } catch (TidemarkException e) {
        if (e.problem().code() != ErrorCode.BUSY || tries == POINTER_TRIES) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
      }
    }
  }

  private Identity identity(String source) {
    return Identity.of(services.catalogs().current().source(source));
  }
}
