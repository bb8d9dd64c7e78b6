package io.tidemark.extract.database;

import com.google.common.collect.Maps;
import io.tidemark.extract.delta.KeyLists;
import io.tidemark.extract.delta.Projection;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionMatcher;
import io.tidemark.model.selection.SelectionSql;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Remembers where each delivered key lies, so that a row which has moved out of a window can be
 * told from one that was deleted.
 */
final class WindowKeys {
  private static final int MOST_ORIGINS = 1000;

  private final Load load;
  private final List<Column> columns;
  private final Shape entries;
  private final KeyHasher key;
  private final boolean needed;

  WindowKeys(Load load, List<Column> placing) {
    this.load = load;
    columns = placing;
    entries = new Shape(columns, List.of(), List.of());
    key = KeyHasher.leading(load.layout().key());
    needed = load.layout().overwrites() && columns.size() > load.layout().key().size();
  }

  Optional<KeyList> list(String where) {
    return extend(Optional.empty(), where);
  }

  /** The list once the rows of {@code where} have been delivered anew. */
  Optional<KeyList> extend(Optional<KeyList> old, String where) {
    if (!needed) {
      return Optional.empty();
    }
    BatchWriter batch = new BatchWriter(load.job().packages());
    try (FingerprintTable placed = new FingerprintTable(0)) {
      readCurrent(
          where,
          row -> {
            batch.add(RecordMode.NEW, row);
            old.ifPresent(list -> placed.add(key.of(row)));
          });
      readStored(
          old,
          row -> {
            if (!placed.contains(key.of(row))) {
              batch.add(RecordMode.NEW, row);
            }
          });
    }
    return Optional.of(new KeyList(columns, batch.finish()));
  }

  /**
   * The window, widened to where its rows lay before they moved into it. A store that sums takes a
   * row back only by replacing the selection that held it, and so does any store whose key for the
   * row has another spelling.
   */
  Selection withOrigins(Optional<KeyList> old, Selection window, String inWindow, String covered) {
    boolean counts = load.job().audience().counts();
    boolean respells = load.layout().keysCanBeRespelled();
    if (old.isEmpty() || !(counts || respells)) {
      return window;
    }
    Predicate<Row> wasInWindow = SelectionMatcher.of(window, entries);
    Map<String, Set<Condition>> widened = new LinkedHashMap<>();
    window
        .conditions()
        .forEach((field, condition) -> widened.put(field, new LinkedHashSet<>(Set.of(condition))));
    Consumer<Row> origins =
        row -> widened.forEach((field, values) -> addOrigin(values, row, entries.indexOf(field)));
    try (FingerprintTable present = new FingerprintTable(0)) {
      readCurrent(inWindow, row -> present.add(key.of(row)));
      readStored(
          old,
          row -> {
            if (present.take(key.of(row)) && counts && !wasInWindow.test(row)) {
              origins.accept(row);
            }
          });
      if (respells && present.size() > 0) {
        findRespelled(
            old, wasInWindow.negate(), covered, KeyLookup.forKeys(load, inWindow, origins));
      }
    }
    return new Selection(
        Maps.transformValues(
            widened,
            values ->
                values.size() == 1
                    ? values.iterator().next()
                    : new Condition.AnyOf(List.copyOf(values))));
  }

  /** Looks up those of the wanted entries whose key is no longer there as it was spelled. */
  private void findRespelled(
      Optional<KeyList> old, Predicate<Row> wanted, String covered, KeyLookup lookup) {
    try (FingerprintTable spelled = new FingerprintTable(0)) {
      readCurrent(covered, row -> spelled.add(key.of(row)));
      readStored(
          old,
          row -> {
            if (wanted.test(row) && !spelled.contains(key.of(row))) {
              lookup.add(row);
            }
          });
    }
    lookup.flush();
  }

  private void addOrigin(Set<Condition> values, Row row, int field) {
    Object value = Values.read(columns.get(field).type().kind(), row, field);
    values.add(value == null ? new Condition.Null() : new Condition.Equal(Literals.format(value)));
    if (values.size() > MOST_ORIGINS) {
      throw ErrorCode.REFUSED.because(
          "Rows of source \"%s\" have moved into its window from more than %d other values, and a store would count them twice."
              .formatted(load.layout().name(), MOST_ORIGINS),
          "Replace everything once: tidemark load " + load.layout().name() + " --mode full");
    }
  }

  /** Sends the rows that have left the window but are still covered, and gives the next list. */
  Optional<KeyList> follow(
      Optional<KeyList> old, Selection window, String inWindow, String covered, Images images) {
    if (old.isEmpty()) {
      return old;
    }
    Predicate<Row> wasInWindow = SelectionMatcher.of(window, entries);
    try (FingerprintTable was = new FingerprintTable(0);
        FingerprintTable placed = new FingerprintTable(0)) {
      readStored(
          old,
          row -> {
            if (wasInWindow.test(row)) {
              was.add(Fingerprint.of(row));
            }
          });
      AtomicBoolean changed = new AtomicBoolean();
      readCurrent(
          inWindow,
          row -> {
            placed.add(key.of(row));
            if (!was.take(Fingerprint.of(row))) {
              changed.set(true);
            }
          });
      if (!changed.get() && was.size() == 0) {
        return old;
      }
      BatchWriter batch = new BatchWriter(load.job().packages());
      KeyLookup moved = lookUp(SourceSql.and(covered, SelectionSql.not(inWindow)), images, batch);
      readStored(
          old,
          row -> {
            if (wasInWindow.test(row)) {
              if (placed.addIfAbsent(key.of(row))) {
                moved.add(row);
              }
            } else if (!placed.contains(key.of(row))) {
              batch.add(RecordMode.NEW, row);
            }
          });
      moved.flush();
      readCurrent(inWindow, row -> batch.add(RecordMode.NEW, row));
      return Optional.of(new KeyList(columns, batch.finish()));
    }
  }

  private KeyLookup lookUp(String where, Images images, BatchWriter list) {
    Projection entry = new Projection(load.layout().columns(), columns);
    return KeyLookup.forRows(
        load,
        where,
        row -> {
          images.add(row);
          list.add(RecordMode.NEW, entry.apply(row));
        });
  }

  private void readStored(Optional<KeyList> list, Consumer<Row> rows) {
    list.ifPresent(stored -> KeyLists.read(load.job(), stored, columns, rows));
  }

  private void readCurrent(String where, Consumer<Row> rows) {
    load.session().read(load.sql().select(columns, where), columns, rows);
  }
}
