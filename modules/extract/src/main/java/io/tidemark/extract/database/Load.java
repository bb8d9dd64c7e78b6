package io.tidemark.extract.database;

import io.tidemark.extract.Extraction;
import io.tidemark.extract.Job;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Observation;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One attempt at a table or query: what all its steps share.
 *
 * @param wantsStock whether a subscriber waits for the stock, or columns were added
 * @param stockRows the predicate of the only rows that a delta's stock is to have
 */
record Load(
    Session session,
    Layout layout,
    Job job,
    SourceDescription description,
    boolean wantsStock,
    Optional<String> stockRows) {

  Load withStockOf(String rows) {
    return new Load(session, layout, job, description, wantsStock, Optional.of(rows));
  }

  SourceSql sql() {
    return sql(layout.relation());
  }

  SourceSql sql(Relation relation) {
    return new SourceSql(session.dialect(), relation);
  }

  <T> T inSnapshot(Supplier<T> work) {
    return session.inSnapshot(layout.relations(), work);
  }

  /** For rows that start with the layout's columns. */
  Images newImages() {
    return new Images(this);
  }

  /** Reads the layout's columns of the rows for which a predicate holds. */
  void read(String where, Consumer<Row> rows) {
    session.read(sql().select(layout.columns(), where), layout.columns(), rows);
  }

  /** Like {@link #read}, for a predicate that may hold for much of the table. */
  void readMany(String where, Consumer<Row> rows) {
    new RangeRead(session, sql(), layout.columns(), where, rows).run();
  }

  /** The rows for which a predicate holds, as all that the source has, for an opening. */
  Content readStock(String where) {
    try (Images images = newImages()) {
      readMany(where, images::add);
      return images.finish(Optional.of(Selection.ALL));
    }
  }

  /** The rows for which a predicate holds, as the request that replaces {@code selection}. */
  Content replace(
      UpdateMode mode, String words, String where, Selection selection, Consumer<Row> alsoTo) {
    checkCanReplace(selection);
    try (Images images = newImages()) {
      images.announce(mode, words, Optional.of(selection));
      readMany(where, alsoTo.andThen(images::add));
      return images.finish(Optional.of(selection));
    }
  }

  Content nothing() {
    return Content.changes(Batch.EMPTY, description.shape(), layout.keys());
  }

  /** Those of the covered rows that the stock is to have. */
  String inStock(String covered) {
    return SourceSql.and(covered, stockRows.orElse(SourceSql.TRUE));
  }

  /** The job's {@code --select}. */
  Selection chosen() {
    Selection chosen = layout.resolve(job.options().select());
    Layouts.checkNotOnDeltaField(layout, chosen);
    return chosen;
  }

  /** Whether subscribers may hold rows of this source. */
  boolean hasDelivered() {
    return !job.pointer().equals(Pointer.NEW);
  }

  /** Refuses unless the stores can replace these rows, where they may hold any. */
  void checkCanReplace(Selection selection) {
    for (String field : selection.fields()) {
      if (layout.shape().find(field).isEmpty()) {
        throw ErrorCode.INVALID.because(
            "Rows cannot be replaced by field \""
                + field
                + "\", which the source does not deliver.",
            "Add it to \"fields\", or select on another.");
      }
    }
    if (hasDelivered()) {
      job.audience().checkCanReplace(selection);
    }
    checkStoresAgree(selection);
  }

  /** Refuses a selection that has rows at the source which the stores would leave out of it. */
  void checkStoresAgree(Selection selection) {
    SourceSql sql = sql();
    Selection others = layout.selectAtSource().only(field -> !selection.fields().contains(field));
    for (String field : selection.fields()) {
      Selection one = selection.only(field::equals);
      if (sql.matches(one).equals(sql.matchesInStores(one))) {
        continue;
      }
      Column column = layout.shape().column(field);
      String where =
          SourceSql.and(
              sql.matches(others.and(selection)), SelectionSql.not(sql.matchesInStores(one)));
      Optional<Row> stray =
          session.value(session.dialect().firstRow(sql.select(List.of(column), where)), column);
      if (stray.isPresent()) {
        throw ErrorCode.REFUSED.because(
            "The source takes \"%s\" to meet %s, and stores, which compare text by its code points, do not."
                .formatted(RowWords.value(column, stray.get(), 0), one),
            "List each value as it is spelled, or give the field one spelling in a \"query\".");
      }
    }
  }

  /** The job's mode, with auto settled. Refuses a delta that has no pointer or has a selection. */
  UpdateMode mode() {
    boolean unset = job.pointer() instanceof Pointer.Unset;
    UpdateMode mode = job.options().mode();
    if (mode == UpdateMode.AUTO) {
      mode = unset ? UpdateMode.INIT : UpdateMode.DELTA;
    }
    if (mode == UpdateMode.DELTA && unset) {
      throw ErrorCode.REFUSED.because(
          "Source \"" + layout.name() + "\" has had no init, so there is no delta yet.",
          "Run: tidemark load " + layout.name() + " --mode init");
    } else if (mode == UpdateMode.DELTA && !job.options().select().isAll()) {
      throw ErrorCode.INVALID.because(
          "A delta covers what its inits selected, and takes no --select.",
          "Add --mode init for a further selection, or --mode full to read one again.");
    }
    return mode;
  }

  Extraction result(
      UpdateMode mode,
      String selection,
      Content content,
      Pointer pointer,
      Optional<Content> stock,
      Observation observation) {
    job.progress().accept(content.batch().rows());
    Observation noted =
        new Observation(
            observation.guarantee(),
            observation.heldBy(),
            observation.floorTime(),
            Stream.concat(description.notes().stream(), session.flaws().notes().stream()).toList());
    return new Extraction(
        mode, selection, content, pointer, description, stock, List.of(), noted, false);
  }
}
