package io.tidemark.extract.database;

import io.tidemark.extract.delta.FingerprintTable;
import io.tidemark.extract.delta.RowHasher;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import java.util.Arrays;

/** The keys in one batch, to find a second row with one of them. Any number fit in a small heap. */
final class SeenKeys implements AutoCloseable {
  /** Where a numeric says how many decimals it shows. */
  private static final int SCALE_OFFSET = 6;

  private final int[] fields;
  private final ColumnType.Kind[] kinds;
  private final FingerprintTable seen = new FingerprintTable(0);
  private final RowBuilder key = new RowBuilder();

  SeenKeys(Shape shape) {
    fields = shape.indexesOf(shape.key());
    kinds =
        shape.key().stream()
            .map(name -> shape.column(name).type().kind())
            .toArray(ColumnType.Kind[]::new);
  }

  /** Whether this is the first row with its key, as a store compares keys: 1.0 is 1.00. */
  boolean add(Row row) {
    for (int i = 0; i < fields.length; i++) {
      if (isFloatZero(row, i)) {
        key.addLong(0);
      } else {
        key.addField(row, fields[i]);
      }
    }
    Row built = key.build();
    for (int i = 0; i < fields.length; i++) {
      if (kinds[i] == ColumnType.Kind.NUMERIC && !built.isNull(i)) {
        int scale = built.offset(i) + SCALE_OFFSET;
        Arrays.fill(built.buffer(), scale, scale + Short.BYTES, (byte) 0);
      }
    }
    return seen.addIfAbsent(RowHasher.ofWhole(built));
  }

  private boolean isFloatZero(Row row, int i) {
    return (kinds[i] == ColumnType.Kind.REAL || kinds[i] == ColumnType.Kind.DOUBLE)
        && Values.read(kinds[i], row, fields[i]) instanceof Double value
        && value == 0;
  }

  @Override
  public void close() {
    seen.close();
  }
}
