package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Plan;
import io.tidemark.storage.activation.Stage;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Moves a store back, or past requests: {@code rollback}, {@code resume --skip}, {@code repeat}.
 */
final class Steering {
  private final Change change;
  private final StoreContext context;
  private final Store store;
  private final Ledger ledger;

  Steering(Change change) {
    this.change = change;
    context = change.context();
    store = context.store();
    ledger = change.ledger();
  }

  Request rollback(long to, StoreTable.Retention retention) throws SQLException {
    List<History.Entry> undone = entriesAfter(to);
    Map<UUID, Progress> restored = progressBefore(undone);
    for (Feed feed : store.feeds()) {
      Progress target = restored.get(feed.generation());
      Optional<Position> now = ledger.state().position(feed.generation());
      if (target != null && now.isPresent() && now.get().number() > target.position().number()) {
        long needed = target.position().number() + 1;
        if (!retention.isRetained(feed.generation(), needed)) {
          throw cannot(to, "request %d of %s is no longer kept".formatted(needed, feed.name()));
        }
      }
    }
    long number = ++ledger.head;
    Content compensation = undo(undone, number);
    long released = change.errors().forgetAfter(to);
    ledger.quarantined -= released;
    Optional<String> obstacle =
        released > 0 ? Optional.of("took rows off the error stack") : Optional.empty();
    History.Origin origin =
        new History.Origin(number, Optional.empty(), Map.copyOf(ledger.feeds), obstacle);
    ledger.feeds.putAll(restored);
    ledger.paused = true;
    return change.log("rollback", "back to request " + to, compensation, origin);
  }

  void resume(List<Long> skip) {
    for (long number : skip) {
      // A number may be of both kinds, but a paused store has not failed since its rollback.
      Optional<Ledger.FeedRequest> undone = undone(number);
      Optional<Ledger.FeedRequest> failed = failedOn(number);
      ledger.skipped.add(
          (ledger.paused ? undone.or(() -> failed) : failed.or(() -> undone))
              .orElseThrow(
                  () ->
                      context.refusal(
                          "has no request " + number + " to skip.",
                          "Name requests that a rollback has undone, or the one that the store failed on.")));
    }
    ledger.paused = false;
  }

  void rewind(UUID feed, long from) {
    if (store.counts()) {
      throw context.refusal(
          "adds up its figures, so it would count repeated requests twice.",
          "Undo them first: tidemark rollback " + store.name() + " --to REQUEST");
    }
    ledger.feeds.computeIfPresent(
        feed, (id, had) -> had.position().number() < from ? had : had.at(Position.before(from)));
    ledger.skipped.removeIf(skipped -> skipped.feed().equals(feed) && skipped.number() >= from);
  }

  private List<History.Entry> entriesAfter(long to) {
    if (store.kind() == StoreKind.STAGING) {
      throw context.refusal(
          "cannot go back exactly: a staging store keeps no change log.",
          "Use a standard store for rollbacks, or mend the source and run: tidemark verify %s --repair"
              .formatted(store.name()));
    }
    if (to < 0 || to >= ledger.head) {
      throw context.refusal(
          "has applied %d requests, so there is nothing to undo after request %d."
              .formatted(ledger.head, to),
          "See them with: tidemark requests store " + store.name());
    }
    List<History.Entry> entries = change.history().between(to + 1, ledger.head);
    if (entries.size() < ledger.head - to) {
      throw cannot(to, "its change log no longer reaches back so far");
    }
    for (History.Entry entry : entries) {
      long number = entry.request().number();
      if (entry.origin().obstacle().isPresent()) {
        throw cannot(to, "request " + number + " " + entry.origin().obstacle().get());
      }
      List<String> logged = columns(entry.request().content().shape());
      if (!logged.equals(columns(Layout.logged(store)))) {
        throw cannot(
            to,
            logged.equals(columns(ChangeLogWriter.widened(Layout.logged(store))))
                ? "request " + number + " changed a figure that had the lowest value of its type"
                : "its columns have changed since request " + number);
      }
    }
    return entries;
  }

  // A feed that first delivered within the undone requests goes back to just before that.
  private static Map<UUID, Progress> progressBefore(List<History.Entry> undone) {
    Map<UUID, Progress> progress = new HashMap<>();
    undone.forEach(entry -> entry.origin().before().forEach(progress::putIfAbsent));
    return progress;
  }

  private Content undo(List<History.Entry> undone, long number) throws SQLException {
    Layout layout = Layout.active(store).orElseThrow();
    Stage stage = new Stage(change.session(), layout.shape(), field -> true);
    // Newest first, so that each key ends with the image that tells its oldest state.
    stage.fill(
        writer -> {
          for (int entry = undone.size() - 1; entry >= 0; entry--) {
            context
                .images(undone.get(entry).request().content())
                .forEach((mode, row, fault) -> writer.add(number, mode.code(), row, null));
          }
        });
    ChangeLogWriter log = change.logFrom(number);
    new Activation(change.session(), Plan.undoing(layout, stage, number)).run(log);
    return log.content(number);
  }

  private Optional<Ledger.FeedRequest> undone(long number) {
    return change
        .history()
        .find(number)
        .flatMap(entry -> entry.origin().cause())
        .filter(cause -> cause.number() > positionOf(cause.feed()).orElse(0L));
  }

  private Optional<Ledger.FeedRequest> failedOn(long number) {
    return ledger.failed.entrySet().stream()
        .map(failure -> new Ledger.FeedRequest(failure.getKey(), failure.getValue()))
        .filter(request -> request.number() == number && !ledger.skipped.contains(request))
        .filter(request -> positionOf(request.feed()).orElse(number - 1) == number - 1)
        .findFirst();
  }

  private Optional<Long> positionOf(UUID feed) {
    return ledger.state().position(feed).map(Position::number);
  }

  private static List<String> columns(Shape shape) {
    return shape.columns().stream().map(column -> column.name() + " " + column.type()).toList();
  }

  private TidemarkException cannot(long to, String why) {
    return context.refusal(
        "cannot go back exactly to request " + to + ": " + why + ".",
        "Choose a later request, or mend the source and run: tidemark verify %s --repair"
            .formatted(store.name()));
  }
}
