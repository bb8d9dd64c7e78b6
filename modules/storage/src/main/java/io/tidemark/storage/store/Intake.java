package io.tidemark.storage.store;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Images;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Plan;
import io.tidemark.storage.activation.Screening;
import io.tidemark.storage.activation.Session;
import io.tidemark.storage.activation.Stage;
import io.tidemark.storage.activation.Subtotals;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Stages a run of steps, checks its images, and plans their activation. */
final class Intake {
  private final Store store;
  private final List<Step> run;
  private final Step first;
  private final Stage stage;
  private final Mapping mapping;
  private boolean faulty;

  Intake(StoreContext context, Session session, List<Step> run, Function<Content, Images> images)
      throws SQLException {
    store = context.store();
    this.run = run;
    first = run.get(0);
    Feed feed = first.feed();
    Content content = first.content();
    // The error stack shows whole rows.
    Predicate<String> wanted =
        store.definition().quarantines() ? field -> true : Mapping.needed(feed, content);
    Optional<Subtotals> subtotals =
        run.size() == 1 && first.fills().isEmpty()
            ? Subtotals.of(store, feed, content)
            : Optional.empty();
    stage =
        subtotals.isPresent()
            ? new Stage(session, subtotals.get().shape(), field -> true)
            : new Stage(session, content.shape(), wanted);
    mapping = new Mapping(store, feed, stage);
    boolean marksKeys = content.replaces().isPresent() && !context.sendsBeforeImages(feed);
    Consumer<Stage.Writer> all =
        writer -> run.forEach(step -> stage(step, images.apply(step.content()), marksKeys, writer));
    stage.fill(
        subtotals.isPresent() ? writer -> subtotals.get().write(first.number(), all, writer) : all);
    if (content.keys() == Content.Keys.DECLARED) {
      Screening.checkDeclaredKey(session, feed, stage);
    }
  }

  Stage stage() {
    return stage;
  }

  Mapping mapping() {
    return mapping;
  }

  /** Whether any staged image has a fault. */
  boolean isFaulty() {
    return faulty;
  }

  Plan plan(Layout layout) {
    if (!first.fills().isEmpty()) {
      return mapping.filling(layout, first.fills());
    }
    Optional<Selection> replaced =
        first.replaces().map(rows -> store.rowsReplacedBy(first.feed(), rows));
    return mapping.plan(layout, replaced, first.content().keys(), run.size() > 1);
  }

  /** Passes over the images with a fault, for work that must not add to the error stack. */
  void ignoreFaults(Session session) throws SQLException {
    if (faulty) {
      session.execute("UPDATE " + stage.table() + " SET mode = 'K' WHERE fault IS NOT NULL");
    }
  }

  private void stage(Step step, Images images, boolean marksKeys, Stage.Writer writer) {
    Screening screening = new Screening(store, step.feed(), step.delivery().request());
    images.forEach(
        (mode, row, known) -> {
          Fault fault = screening.next(mode, row, known);
          faulty |= fault != null;
          boolean marker = marksKeys && mode == RecordMode.BEFORE;
          writer.add(step.number(), marker ? Stage.KEEP : mode.code(), row, marker ? null : fault);
        });
  }
}
