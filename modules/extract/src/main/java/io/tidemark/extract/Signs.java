package io.tidemark.extract;

import static java.util.Objects.requireNonNull;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;

/** Negates the figures of rows, for sources with {@code signs: plain}. For one thread. */
public final class Signs {
  private final Shape shape;
  private final BitSet figures = new BitSet();
  private final RowBuilder builder = new RowBuilder();

  public Signs(Shape shape) {
    this.shape = shape;
    Arrays.stream(shape.indexesOf(shape.figures())).forEach(figures::set);
  }

  /** The row with its figures negated, valid until the next call. */
  public Row negated(Row row) {
    builder.clear();
    for (int field = 0; field < shape.columns().size(); field++) {
      if (!figures.get(field) || row.isNull(field)) {
        builder.addField(row, field);
        continue;
      }
      Column column = shape.columns().get(field);
      ColumnType.Kind kind = column.type().kind();
      try {
        Values.add(builder, kind, negated(requireNonNull(Values.read(kind, row, field))));
      } catch (ArithmeticException | IllegalArgumentException e) {
        throw ErrorCode.BAD_DATA.because(
            "figure \""
                + column.name()
                + "\" holds the lowest "
                + column.type()
                + ", which has no negative.",
            "Give it a wider type.",
            e);
      }
    }
    return builder.build();
  }

  private static Object negated(Object figure) {
    if (figure instanceof BigDecimal decimal) {
      return decimal.negate();
    } else if (figure instanceof Long whole) {
      return Math.negateExact(whole);
    }
    return 0 - (Double) figure;
  }
}
