package io.tidemark.model.fingerprint;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import java.util.Arrays;
import java.util.List;

/** Takes the fingerprints of keys as a store compares them: 1.0 is 1.00. For one thread. */
public final class KeyHasher {
  /** Where a numeric says how many decimals it shows. */
  private static final int SCALE_OFFSET = 6;

  private final int[] fields;
  private final ColumnType.Kind[] kinds;
  private final RowBuilder key = new RowBuilder();

  public KeyHasher(Shape shape) {
    fields = shape.indexesOf(shape.key());
    kinds =
        shape.keyColumns().stream()
            .map(column -> column.type().kind())
            .toArray(ColumnType.Kind[]::new);
  }

  /** For rows that start with these key columns. */
  public static KeyHasher leading(List<Column> key) {
    return new KeyHasher(new Shape(key, key.stream().map(Column::name).toList(), List.of()));
  }

  /** Whether keys of this shape that a store holds equal always have the same fingerprint. */
  public static boolean isExactFor(Shape shape) {
    return shape.keyColumns().stream()
        .map(Column::type)
        .allMatch(type -> !type.isFloat() && type.isStoredAsGiven());
  }

  public Fingerprint of(Row row) {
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
    return Fingerprint.of(built);
  }

  private boolean isFloatZero(Row row, int i) {
    return (kinds[i] == ColumnType.Kind.REAL || kinds[i] == ColumnType.Kind.DOUBLE)
        && Values.read(kinds[i], row, fields[i]) instanceof Double value
        && value == 0;
  }
}
