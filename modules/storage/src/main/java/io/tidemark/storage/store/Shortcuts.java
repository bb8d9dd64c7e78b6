package io.tidemark.storage.store;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.fingerprint.SeenKeys;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Content;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.activation.ChangeLogWriter;
import io.tidemark.storage.activation.FirstFill;
import io.tidemark.storage.activation.Images;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Overwrite;
import io.tidemark.storage.activation.PackagedImages;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Sieve;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The ways in which one plain request reaches a store faster than by one {@link Activation}. */
final class Shortcuts {
  private final Change change;
  private final StoreContext context;
  private final Session session;
  private final Store store;
  private final Step step;
  private final Content content;
  private final Optional<Arrival> arrival;
  private final PackagedImages images;

  /** With an arrival, the step is its provisional request. */
  Shortcuts(Change change, Step step, Optional<Arrival> arrival) {
    this.change = change;
    this.step = step;
    this.arrival = arrival;
    context = change.context();
    session = change.session();
    store = context.store();
    content = step.content();
    images = context.images(content, arrival);
  }

  /** Applies the step, and gives what it logs. Empty, with nothing changed, where none fits. */
  Optional<Content> apply() throws SQLException {
    if (!step.fills().isEmpty() || change.ledger().quarantined > 0) {
      return Optional.empty();
    }
    Optional<Content> filled = fillEmptyTable();
    if (filled.isPresent() || !onlyOverwrites()) {
      return filled;
    }
    ChangeLogWriter log = change.announcedLogOf(step);
    boolean done =
        step.replaces().isPresent() ? sift(step.replaces().get(), log) : applyByPackage(log);
    return done ? Optional.of(log.content(step.number())) : Optional.empty();
  }

  private Optional<Content> fillEmptyTable() throws SQLException {
    Optional<FirstFill> fill = FirstFill.of(session, store, step.feed(), content);
    if (fill.isEmpty()) {
      return Optional.empty();
    }
    ChangeLogWriter log = change.logFrom(step.number());
    if (!fill.get().tryWith(images, log)) {
      return Optional.empty();
    }
    if (store.kind() == StoreKind.STAGING) {
      change.receive(stage(images).mapping());
    }
    if (!fill.get().sharesPackages()) {
      return Optional.of(log.content(step.number()));
    }
    Batch batch = arrival.map(coming -> coming.completed().content()).orElse(content).batch();
    context.packages().share(batch, store.generation(), step.number());
    return Optional.of(
        new Content(batch, log.shape(), Content.Keys.UNIQUE, Optional.empty(), true, 0));
  }

  private boolean onlyOverwrites() {
    return store.kind() == StoreKind.STANDARD
        && !store.counts()
        && !store.definition().quarantines()
        && content.faults() == 0
        && Mapping.coversKey(store, step.feed(), content.shape());
  }

  private boolean sift(Selection replaces, ChangeLogWriter log) throws SQLException {
    Optional<Sieve> found =
        context.sendsBeforeImages(step.feed())
            ? Optional.empty()
            : Sieve.of(
                session, store, step.feed(), content, store.rowsReplacedBy(step.feed(), replaces));
    if (found.isEmpty()) {
      return false;
    }
    try (Sieve sieve = found.get()) {
      Intake intake = stage(sieve.differing(images));
      boolean deletes = sieve.addDeletes(intake.stage(), step.number());
      activate(intake, deletes ? Content.Keys.REPEATED : content.keys(), log);
    }
    return true;
  }

  // Where no two images meet in a row, each package can be applied as it comes, within the server's
  // memory.
  private boolean applyByPackage(ChangeLogWriter log) throws SQLException {
    Optional<Overwrite> overwrite = Overwrite.of(session, store, step.feed(), content, log);
    if (content.keys() == Content.Keys.UNIQUE) {
      return applyWhile(part -> true, overwrite, log);
    } else if (overwrite.isEmpty() || !KeyHasher.isExactFor(content.shape())) {
      return false;
    }
    try (SeenKeys keys = new SeenKeys(content.shape())) {
      return session.attempt(
          () -> {
            try {
              return applyWhile(part -> allDiffer(keys, part), overwrite, log);
            } catch (SQLException e) {
              // A user's constraint may refuse an image that a later one corrects. Any other error
              // comes again.
              return false;
            }
          });
    }
  }

  private static boolean allDiffer(SeenKeys keys, Images more) {
    more.forEach((mode, image, fault) -> keys.add(image));
    return keys.allDiffer();
  }

  private boolean applyWhile(
      Predicate<Images> fits, Optional<Overwrite> overwrite, ChangeLogWriter log)
      throws SQLException {
    Overwrite.Fallback general = some -> activate(stage(some), content.keys(), log);

    Optional<Images> part = images.part(0);
    for (int next = 1; part.filter(fits).isPresent(); next++) {
      if (overwrite.isPresent()) {
        overwrite.get().apply(part.get(), general);
      } else {
        general.apply(part.get());
      }
      part = images.part(next);
    }
    return part.isEmpty();
  }

  private void activate(Intake intake, Content.Keys keys, ChangeLogWriter log) throws SQLException {
    Mapping mapping = intake.mapping();
    change.activate(
        mapping, layout -> mapping.plan(layout, Optional.empty(), keys, false), true, log);
  }

  private Intake stage(Images some) throws SQLException {
    return new Intake(context, session, List.of(step), all -> some);
  }
}
