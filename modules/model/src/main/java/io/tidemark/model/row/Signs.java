package io.tidemark.model.row;

import io.tidemark.model.error.ErrorCode;
import java.util.Arrays;
import java.util.BitSet;

/** Negates the figures of rows, as before and reverse images hold them. For one thread. */
public final class Signs {
  private final Shape shape;
  private final BitSet figures = new BitSet();
  private final ColumnType.Kind[] kinds;
  private final RowBuilder builder = new RowBuilder();

  public Signs(Shape shape) {
    this.shape = shape;
    kinds =
        shape.columns().stream()
            .map(column -> column.type().kind())
            .toArray(ColumnType.Kind[]::new);
    Arrays.stream(shape.indexesOf(shape.figures())).forEach(figures::set);
  }

  /** False where a figure holds the lowest value of an integer type. */
  public boolean canNegate(Row row) {
    for (int field = figures.nextSetBit(0); field >= 0; field = figures.nextSetBit(field + 1)) {
      if (isLowest(row, field)) {
        return false;
      }
    }
    return true;
  }

  /** The row with its figures negated, valid until the next call. */
  public Row negated(Row row) {
    builder.clear();
    int done = 0;
    for (int field = figures.nextSetBit(0); field >= 0; field = figures.nextSetBit(field + 1)) {
      if (!row.isNull(field)) {
        builder.addFields(row, done, field);
        addNegated(row, field);
        done = field + 1;
      }
    }
    return builder.addFields(row, done, kinds.length).build();
  }

  private void addNegated(Row row, int field) {
    ColumnType.Kind kind = kinds[field];
    if (isLowest(row, field)) {
      Column column = shape.columns().get(field);
      throw ErrorCode.BAD_DATA.because(
          "figure \"%s\" holds the lowest %s, which has no negative."
              .formatted(column.name(), column.type()),
          "Give it a wider type.");
    } else if (kind == ColumnType.Kind.NUMERIC) {
      Numerics.addNegated(builder, row, field);
    } else if (Values.read(kind, row, field) instanceof Double real) {
      Values.add(builder, kind, 0 - real);
    } else {
      Values.add(builder, kind, -row.integer(field));
    }
  }

  private boolean isLowest(Row row, int field) {
    return switch (kinds[field]) {
      case SMALLINT, INTEGER, BIGINT ->
          !row.isNull(field) && row.integer(field) == -1L << (Byte.SIZE * row.length(field) - 1);
      default -> false;
    };
  }
}
