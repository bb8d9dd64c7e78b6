package io.tidemark.extract.database;

import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A source's definition, resolved against its live table or query.
 *
 * @param columns what a load reads: the shape's columns first, then the delta and mode fields
 * @param flag the soft-delete column
 * @param stamps the delta fields among {@code columns}
 */
record Layout(
    SourceDefinition source,
    Relation relation,
    Shape shape,
    List<Column> columns,
    Selection select,
    Optional<String> flag,
    Optional<String> modeField,
    Optional<Stamps> stamps,
    Optional<KeyTable> deletedKeys,
    Optional<KeyTable> changedKeys) {
  /**
   * A table that lists keys of the source.
   *
   * @param columns its key columns in the order of the source's, then its delta fields
   */
  record KeyTable(Relation relation, List<Column> columns, Stamps stamps) {}

  String name() {
    return source.name();
  }

  List<Column> key() {
    return shape.keyColumns();
  }

  List<KeyTable> keyTables() {
    return Stream.concat(deletedKeys.stream(), changedKeys.stream()).toList();
  }

  List<Relation> relations() {
    return Stream.concat(Stream.of(relation), keyTables().stream().map(KeyTable::relation))
        .toList();
  }

  /** Whether a row is the one state of its key, which a later row replaces. */
  boolean overwrites() {
    return !shape.key().isEmpty()
        && !source.isOutbox()
        && source.images().contains(RecordMode.AFTER);
  }

  /**
   * The part of {@code select} that is tested after reading. An outbox's deletes carry only the
   * key, and an after-image that fails the test says that its row must leave the stores.
   */
  Selection selectAfterReading() {
    boolean keysCanLeave =
        source.isOutbox()
            && !shape.key().isEmpty()
            && (source.images().contains(RecordMode.AFTER)
                || source.images().contains(RecordMode.DELETE));
    return select.only(
        field -> keysCanLeave && shape.names().contains(field) && !shape.key().contains(field));
  }

  Selection selectAtSource() {
    return select.only(field -> !selectAfterReading().fields().contains(field));
  }

  boolean comparesKeys() {
    return source.deletes().filter(Deletes.Compare.class::isInstance).isPresent();
  }

  /** Whether a key can change its spelling, and still be the same key to the source. */
  boolean keysCanBeRespelled() {
    return overwrites() && shape.key().stream().anyMatch(name -> relation.column(name).foldsCase());
  }

  Content.Keys keys() {
    if (shape.key().isEmpty() || source.isOutbox()) {
      return Content.Keys.REPEATED;
    }
    return relation.uniqueKeys().stream().anyMatch(shape.key()::containsAll)
        ? Content.Keys.UNIQUE
        : Content.Keys.DECLARED;
  }

  /** The columns whose values tell one delivery from another. */
  List<Column> hashed() {
    if (source.isOutbox()) {
      // Applications mark the rows of an outbox as handled, which must not send them again.
      Set<String> fixed = new HashSet<>(shape.key());
      fixed.addAll(shape.figures());
      fixed.add(modeField.orElseThrow());
      stamps.orElseThrow().fields().forEach(field -> fixed.add(field.column().name()));
      return columns.stream().filter(column -> fixed.contains(column.name())).toList();
    }
    return source.insertsOnly() && !shape.key().isEmpty() ? key() : columns;
  }

  /** A selection with its fields and values checked against the table. */
  Selection resolve(Selection written) {
    return Layouts.resolve(written, relation);
  }
}
