package io.tidemark.extract.database;

import io.tidemark.extract.delta.Projection;
import io.tidemark.extract.delta.Scope;
import io.tidemark.extract.delta.Selector;
import io.tidemark.model.fingerprint.SeenKeys;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Selection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a source's rows into the images of one batch. For one thread. */
final class Images implements AutoCloseable {
  private static final int ROWS_BETWEEN_REPORTS = 1 << 13;

  private final Load load;
  private final Layout layout;
  private final BatchWriter batch;
  private final Selector selector;
  private final Projection toShape;
  private final Projection toKey;
  private final Projection keyToShape;
  private final ImageChecks checks;
  private final RecordMode usualMode;
  private final int modeField;
  private final DeletedKeys deleted;
  private final @Nullable SeenKeys keys;
  private long faults;

  Images(Load load) {
    this.load = load;
    layout = load.layout();
    batch = new BatchWriter(load.job().packages());
    selector =
        new Selector(
            layout.source(),
            layout.shape(),
            Scope.changes(List.of(layout.selectAfterReading())),
            load.job().audience().counts(),
            this::store);
    toShape = new Projection(layout.columns(), layout.shape().columns());
    toKey = new Projection(layout.columns(), layout.key());
    keyToShape = new Projection(layout.key(), layout.shape().columns());
    deleted = new DeletedKeys(layout);
    checks = new ImageChecks(layout, load.job().audience().quarantines());
    keys = layout.keys() == Content.Keys.DECLARED ? new SeenKeys(layout.shape()) : null;
    usualMode =
        Stream.of(RecordMode.AFTER, RecordMode.NEW, RecordMode.ADDITIVE)
            .filter(layout.source().images()::contains)
            .findFirst()
            .orElse(RecordMode.AFTER);
    modeField =
        layout
            .modeField()
            .map(layout.columns().stream().map(Column::name).toList()::indexOf)
            .orElse(-1);
  }

  /** Says that these images are to be the request's content. */
  void announce(UpdateMode mode, String selection, Optional<Selection> replaces) {
    Batch coming = new Batch(batch.id(), 0, 0, 0);
    load.job()
        .progress()
        .expects(
            mode,
            selection,
            new Content(coming, load.description().shape(), keys(replaces), replaces, false, 0));
  }

  long count() {
    return batch.rows();
  }

  void add(Row row) {
    RecordMode mode = modeField < 0 ? usualMode : checks.mode(row, modeField);
    if (mode == RecordMode.DELETE) {
      selector.accept(mode, keyToShape.apply(toKey.apply(row)), null);
    } else {
      checks.pass(mode, toShape.apply(row), this::write);
    }
    if (batch.rows() % ROWS_BETWEEN_REPORTS == 0) {
      load.job().progress().accept(batch.rows());
    }
  }

  private void write(RecordMode mode, Row image, @Nullable Fault fault) {
    Fault any = fault == null ? load.session().flaws().fault().orElse(null) : fault;
    if (any == null && keys != null && !keys.add(image)) {
      any = checks.repeatedKey(image);
    }
    selector.accept(mode, image, any);
  }

  private void store(RecordMode mode, Row image, @Nullable Fault fault) {
    faults += fault == null ? 0 : 1;
    batch.accept(mode, image, fault);
  }

  /** Says, in a stock, that a row which must wait has a key that stores are to leave alone. */
  void leaveAlone(Row row) {
    if (layout.overwrites()) {
      batch.add(RecordMode.BEFORE, toShape.apply(row));
    }
  }

  void delete(Row row) {
    deleteKey(toKey.apply(row));
  }

  boolean deletesAlike(Row key) {
    return deleted.hasAlike(key);
  }

  void deleteKey(Row key) {
    if (deleted.add(key)) {
      batch.add(RecordMode.DELETE, keyToShape.apply(key));
    }
  }

  Content finish(Optional<Selection> replaces) {
    selector.flush();
    return new Content(
        batch.finish(), load.description().shape(), keys(replaces), replaces, false, faults);
  }

  // Such a key may be deleted under one spelling, and then come again under another.
  private Content.Keys keys(Optional<Selection> replaces) {
    boolean mayComeAgain =
        replaces.isEmpty()
            && layout.key().stream().anyMatch(column -> column.type().hasUnknownSpellings());
    return mayComeAgain ? Content.Keys.REPEATED : layout.keys();
  }

  @Override
  public void close() {
    selector.close();
    deleted.close();
    if (keys != null) {
      keys.close();
    }
  }
}
