package io.tidemark.storage.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.FirstFill;
import io.tidemark.storage.activation.Images;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Overwrite;
import io.tidemark.storage.activation.PackagedImages;
import io.tidemark.storage.activation.Sieve;
import io.tidemark.storage.quarantine.ErrorStack;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
      if (run.size() > 1 || !fillsEmptyTable(run.get(0))) {
        activate(run);
      }
    }
  }

  private boolean fillsEmptyTable(Step step) throws SQLException {
    Content content = step.content();
    Optional<FirstFill> fill = FirstFill.of(change.session(), store, step.feed(), content);
    if (fill.isEmpty() || !step.fills().isEmpty() || ledger.quarantined > 0) {
      return false;
    }
    ChangeLogWriter log = change.logFrom(step.number());
    if (!fill.get().tryWith(images(content), log)) {
      return false;
    }
    if (store.kind() == StoreKind.STAGING) {
      change.receive(new Intake(context, change.session(), List.of(step), this::images).mapping());
    }
    if (fill.get().sharesPackages()) {
      Batch batch = arrival.map(coming -> coming.completed().content()).orElse(content).batch();
      context.packages().share(batch, store.generation(), step.number());
      Content.Keys keys = Content.Keys.UNIQUE;
      log(step, new Content(batch, log.shape(), keys, Optional.empty(), true, 0), false);
    } else {
      log(step, log.content(step.number()), false);
    }
    return true;
  }

  private PackagedImages images(Content content) {
    return arrival.isPresent() ? arrival.get() : context.images(content);
  }

  private void activate(List<Step> run) throws SQLException {
    Step first = run.get(0);
    ChangeLogWriter log = change.logFrom(first.number());
    if (run.size() == 1) {
      log.whenLarge(
          content ->
              context
                  .coming()
                  .accept(
                      change.entry(
                          first.number(), first.delivery().request().mode(), "", content)));
    }
    boolean superseded = false;
    if (run.size() == 1 && hasIndependentPackages(first)) {
      activateByPackage(first, log);
    } else if (run.size() > 1 || !replacesThroughSieve(first, log)) {
      superseded = activate(run, this::images, log);
    }
    for (Step step : run) {
      log(step, log.content(step.number()), superseded);
    }
  }

  private void activateByPackage(Step step, ChangeLogWriter log) throws SQLException {
    Overwrite.Fallback general = some -> activate(List.of(step), content -> some, log);
    Optional<Overwrite> overwrite =
        Overwrite.of(change.session(), store, step.feed(), step.content(), log);
    PackagedImages images = images(step.content());
    Optional<Images> part = images.part(0);
    for (int next = 1; part.isPresent(); next++) {
      if (overwrite.isPresent()) {
        overwrite.get().apply(part.get(), general);
      } else {
        general.apply(part.get());
      }
      part = images.part(next);
    }
  }

  private boolean replacesThroughSieve(Step step, ChangeLogWriter log) throws SQLException {
    if (step.replaces().isEmpty()
        || !onlyOverwrites(step)
        || context.sendsBeforeImages(step.feed())) {
      return false;
    }
    Content content = step.content();
    Selection rows = store.rowsReplacedBy(step.feed(), step.replaces().get());
    Optional<Sieve> found = Sieve.of(change.session(), store, step.feed(), content, rows);
    if (found.isEmpty()) {
      return false;
    }
    try (Sieve sieve = found.get()) {
      Images differing = sieve.differing(images(content));
      Intake intake = new Intake(context, change.session(), List.of(step), all -> differing);
      Content.Keys keys =
          sieve.addDeletes(intake.stage(), step.number()) ? Content.Keys.REPEATED : content.keys();
      Mapping mapping = intake.mapping();
      change.activate(
          mapping, layout -> mapping.plan(layout, Optional.empty(), keys, false), true, log);
    }
    return true;
  }

  // No two of them meet in a row, so each can be applied as it comes, within the server's memory.
  private boolean hasIndependentPackages(Step step) {
    return onlyOverwrites(step)
        && step.content().keys() == Content.Keys.UNIQUE
        && step.replaces().isEmpty();
  }

  private boolean onlyOverwrites(Step step) {
    Content content = step.content();
    return store.kind() == StoreKind.STANDARD
        && !store.counts()
        && !store.definition().quarantines()
        && content.faults() == 0
        && step.fills().isEmpty()
        && Mapping.coversKey(store, step.feed(), content.shape());
  }

  /** Tells whether a replacement has taken the place of rows in the error stack. */
  @CanIgnoreReturnValue
  private boolean activate(List<Step> run, Function<Content, Images> images, ChangeLogWriter log)
      throws SQLException {
    Step first = run.get(0);
    Intake intake = new Intake(context, change.session(), run, images);
    boolean onlyFills = !first.fills().isEmpty();
    boolean superseded = false;
    if (onlyFills) {
      intake.ignoreFaults(change.session());
    } else if (intake.isFaulty() || ledger.quarantined > 0) {
      superseded = quarantine(run, intake);
    }
    change.activate(intake.mapping(), intake::plan, !onlyFills, log);
    return superseded;
  }

  private boolean quarantine(List<Step> run, Intake intake) throws SQLException {
    Step first = run.get(0);
    ErrorStack errors = change.errors();
    long superseded =
        first.replaces().isEmpty()
            ? 0
            : errors.supersede(first.feed(), first.replaces().get(), first.content().shape());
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
