package io.tidemark.extract.delta;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Values;
import io.tidemark.model.row.Widening;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;

/**
 * Picks columns from rows by name, and converts those whose type differs: to a wider type, or back
 * to the one that a column had before it was widened. For one thread.
 */
public final class Projection {
  private final List<Column> from;
  private final List<Column> to;
  private final int[] fields;
  private final boolean[] converts;
  private final boolean whole;
  private final RowBuilder builder = new RowBuilder();
  private boolean fitted;

  /** Columns of {@code to} that {@code from} lacks become NULL. */
  public Projection(List<Column> from, List<Column> to) {
    this.from = from;
    this.to = to;
    List<String> names = from.stream().map(Column::name).toList();
    fields = to.stream().mapToInt(column -> names.indexOf(column.name())).toArray();
    converts = new boolean[fields.length];
    boolean same = from.size() == to.size();
    for (int i = 0; i < fields.length; i++) {
      converts[i] = fields[i] >= 0 && !from.get(fields[i]).type().equals(to.get(i).type());
      same &= fields[i] == i && !converts[i];
    }
    whole = same;
  }

  /** Whether values that a database has widened can be given their old bytes again. */
  public static boolean convertsBack(ColumnType wide, ColumnType narrow) {
    // An array's bytes name the type of its elements, and a float is rounded on its way to numeric.
    return wide.equals(narrow)
        || (Widening.holds(wide, narrow)
            && !narrow.hasUnknownSpellings()
            && !(narrow.isFloat() && wide.kind() == ColumnType.Kind.NUMERIC));
  }

  /** The projected row, valid until the next call and while {@code row} is. */
  public Row apply(Row row) {
    fitted = true;
    if (whole && row.fields() == fields.length) {
      return row;
    }
    for (int i = 0; i < fields.length; i++) {
      if (fields[i] < 0) {
        builder.addNull();
      } else if (converts[i] && !row.isNull(fields[i])) {
        convert(row, fields[i], to.get(i).type());
      } else {
        builder.addField(row, fields[i]);
      }
    }
    return builder.build();
  }

  /** The projected row, unless it has a value that its new type cannot hold. */
  public Optional<Row> ifItFits(Row row) {
    Row projected = apply(row);
    return fitted ? Optional.of(projected) : Optional.empty();
  }

  // A value that the type cannot hold keeps its bytes, and so equals no value of that type.
  private void convert(Row row, int field, ColumnType type) {
    Object value = requireNonNull(Values.read(from.get(field).type().kind(), row, field));
    try {
      Values.add(
          builder,
          type.kind(),
          value instanceof String text
              ? asText(type, text, from.get(field).type())
              : as(type, value));
    } catch (ArithmeticException | IllegalArgumentException e) {
      builder.addField(row, field);
      fitted = false;
    }
  }

  private static Object as(ColumnType type, Object value) {
    if (value instanceof Number number) {
      return asNumber(type, number);
    } else if (value instanceof LocalDate date && type.kind() == ColumnType.Kind.TIMESTAMP) {
      return date.equals(LocalDate.MAX) ? LocalDateTime.MAX : date.atStartOfDay();
    } else if (value instanceof LocalDateTime time && type.equals(ColumnType.DATE)) {
      checkArgument(
          time.toLocalTime().equals(LocalTime.MIDNIGHT) || time.equals(LocalDateTime.MAX),
          "not a whole day");
      return time.toLocalDate();
    }
    return value;
  }

  private static String asText(ColumnType type, String text, ColumnType was) {
    String value = was.isPadded() || type.isPadded() ? ColumnType.unpadded(text) : text;
    if (type.modifiers().isEmpty()) {
      return value;
    }
    int room = type.modifiers().get(0) - value.codePointCount(0, value.length());
    checkArgument(room >= 0, "too long");
    return type.isPadded() ? value + " ".repeat(room) : value;
  }

  private static Object asNumber(ColumnType type, Number number) {
    if (type.isFloat()) {
      return number.doubleValue();
    }
    if (!(number instanceof BigDecimal) && !Double.isFinite(number.doubleValue())) {
      checkArgument(type.kind() == ColumnType.Kind.NUMERIC, "not finite");
      return number;
    }
    BigDecimal decimal = new BigDecimal(number.toString());
    if (type.isWholeNumber()) {
      return decimal.longValueExact();
    }
    if (type.modifiers().size() < 2) {
      return decimal;
    }
    BigDecimal scaled = decimal.setScale(type.modifiers().get(1), RoundingMode.UNNECESSARY);
    checkArgument(scaled.precision() <= type.modifiers().get(0), "too many digits");
    return scaled;
  }
}
