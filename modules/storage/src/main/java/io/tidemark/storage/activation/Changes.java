package io.tidemark.storage.activation;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Signs;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the rows of one package do to a table. Each counts as new until its old row is compared with
 * it. Old rows go straight to the log, since they may be far larger than the package.
 */
final class Changes {

  private final List<Column> columns;
  private final Signs signs;
  private final ChangeLogWriter log;
  private final List<byte[]> rows = new ArrayList<>();
  private final BitSet added = new BitSet();
  private final BitSet leftOver = new BitSet();
  private final BitSet changedColumns = new BitSet();
  // For each row to be updated, its place among the rows and where the old one lies.
  private final ByteArrayOutputStream tids = new ByteArrayOutputStream();
  private final List<Integer> updated = new ArrayList<>();
  private final Row row = new Row();
  private final RowBuilder builder = new RowBuilder();

  Changes(Shape shape, Signs signs, ChangeLogWriter log) {
    columns = shape.columns();
    this.signs = signs;
    this.log = log;
  }

  /** Takes the row of the next image, or null to leave that image over. */
  void add(@Nullable Row next) {
    (next == null ? leftOver : added).set(rows.size());
    rows.add(next == null ? new byte[0] : next.bytes());
  }

  boolean anyNew() {
    return !added.isEmpty();
  }

  void forEachNew(ObjIntConsumer<Row> rowAndPlace) {
    added.stream().forEach(place -> rowAndPlace.accept(rowAt(place), place));
  }

  /** Takes an old row, followed by its {@code ctid} and the place of the row with its key. */
  void compare(Row old) {
    int width = columns.size();
    int place = (int) old.integer(width + 1);
    Row next = rowAt(place);
    added.clear(place);
    boolean differs = false;
    boolean surely = false;
    for (int column = 0; column < width; column++) {
      if (!next.equalsIn(column, old)) {
        differs = true;
        surely = surely || isStoredAsGiven(column, old, next);
        changedColumns.set(column);
      }
    }
    if (surely && signs.canNegate(old)) {
      log.add(RecordMode.BEFORE, signs.negated(old));
      log.add(RecordMode.AFTER, next);
      updated.add(place);
      tids.write(old.buffer(), old.offset(width), Layout.TID_BYTES);
    } else if (differs) {
      leftOver.set(place);
    }
  }

  boolean anyLeftOver() {
    return !leftOver.isEmpty();
  }

  /** Those of the package's images that are not dealt with here. */
  Images leftOver(Images all) {
    return sink -> {
      AtomicInteger place = new AtomicInteger();
      all.forEach(
          (mode, image, fault) -> {
            if (leftOver.get(place.getAndIncrement())) {
              sink.accept(mode, image, fault);
            }
          });
    };
  }

  int updates() {
    return updated.size();
  }

  /** The columns that differ in any row. */
  int[] columns() {
    return changedColumns.stream().toArray();
  }

  /** Gives each changed row's {@code ctid} and {@link #columns}. */
  void update(Consumer<Row> copy) {
    int[] changed = columns();
    byte[] places = tids.toByteArray();
    for (int i = 0; i < updated.size(); i++) {
      copy.accept(
          builder
              .addBytes(places, i * Layout.TID_BYTES, Layout.TID_BYTES)
              .addFields(rowAt(updated.get(i)), changed)
              .build());
    }
  }

  /** Gives each new row, and logs it. */
  void insert(Consumer<Row> copy) {
    forEachNew(
        (next, place) -> {
          copy.accept(next);
          log.add(RecordMode.NEW, next);
        });
  }

  // Other bytes mean another value only if the column would not round, pad or tidy them.
  private boolean isStoredAsGiven(int column, Row old, Row next) {
    ColumnType type = columns.get(column).type();
    boolean rounds = type.kind() == ColumnType.Kind.NUMERIC && !type.modifiers().isEmpty();
    return old.isNull(column)
        || next.isNull(column)
        || (rounds
            ? Numerics.scale(old, column) == Numerics.scale(next, column)
            : type.isStoredAsGiven());
  }

  private Row rowAt(int place) {
    return row.moveTo(rows.get(place), 0);
  }
}
