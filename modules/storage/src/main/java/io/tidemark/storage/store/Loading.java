package io.tidemark.storage.store;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.quarantine.ErrorStack;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Applies deliveries to a store. */
final class Loading {
  private final Change change;
  private final StoreContext context;
  private final Store store;
  private final Ledger ledger;
  private final Optional<Arrival> arrival;

  /** With an arrival, the one delivery is its provisional request. */
  Loading(Change change, Optional<Arrival> arrival) {
    this.arrival = arrival;
    this.change = change;
    context = change.context();
    store = context.store();
    ledger = change.ledger();
  }

  void apply(List<Delivery> deliveries) throws SQLException {
    if (ledger.paused) {
      return;
    }
    if (ledger.rebuilding) {
      new Preparation(context, change.session()).startOver(ledger);
    }
    for (List<Step> run : Step.runs(new Fence(store, ledger).admit(deliveries))) {
      Optional<Content> logged =
          run.size() == 1 ? new Shortcuts(change, run.get(0), arrival).apply() : Optional.empty();
      if (logged.isPresent()) {
        log(run.get(0), logged.get(), false);
      } else {
        activate(run);
      }
    }
  }

  private void activate(List<Step> run) throws SQLException {
    Step first = run.get(0);
    ChangeLogWriter log =
        run.size() == 1 ? change.announcedLogOf(first) : change.logFrom(first.number());
    Intake intake =
        new Intake(context, change.session(), run, content -> context.images(content, arrival));
    boolean onlyFills = !first.fills().isEmpty();
    boolean superseded = false;
    if (onlyFills) {
      intake.ignoreFaults(change.session());
    } else if (intake.isFaulty() || ledger.quarantined > 0) {
      superseded = quarantine(run, intake);
    }
    change.activate(intake.mapping(), intake::plan, !onlyFills, log);
    for (Step step : run) {
      log(step, log.content(step.number()), superseded);
    }
  }

  /** Tells whether a replacement has taken the place of rows in the error stack. */
  private boolean quarantine(List<Step> run, Intake intake) throws SQLException {
    Step first = run.get(0);
    ErrorStack errors = change.errors();
    long superseded =
        first.replaces().isEmpty()
            ? 0
            : errors.supersede(first.feed(), first.replaces().get(), intake.stage());
    List<Long> requests = run.stream().map(step -> step.delivery().request().number()).toList();
    ledger.quarantined +=
        errors.hold(first.feed(), intake.stage(), first.number(), requests, first.replaces())
            - superseded;
    return superseded > 0;
  }

  private void log(Step step, Content content, boolean superseded) {
    Request request = step.delivery().request();
    boolean next = step.delivery().kind() == Delivery.Kind.NEXT;
    Optional<String> obstacle =
        !next
            ? Optional.of("took the whole stock of " + step.feed().name())
            : superseded ? Optional.of("replaced rows in the error stack") : Optional.empty();
    Ledger.FeedRequest cause = new Ledger.FeedRequest(step.feed().generation(), request.number());
    change.log(
        request.mode(),
        "%s, %srequest %d".formatted(step.feed().name(), next ? "" : "as of ", request.number()),
        content,
        new History.Origin(
            step.number(), next ? Optional.of(cause) : Optional.empty(), step.before(), obstacle));
  }
}
