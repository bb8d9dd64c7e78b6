package io.tidemark.model.row;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import java.util.List;

/** Names a row for users. Messages reach logs and the journal, so long values are cut. */
public final class RowWords {
  private static final int LONGEST_VALUE = 80;

  private RowWords() {}

  /** The named fields of a row of {@code shape}, as in "area = A, line = 7". */
  public static String fields(Shape shape, List<String> names, Row row) {
    return names.stream()
        .map(name -> name + " = " + value(shape.column(name), row, shape.indexOf(name)))
        .collect(joining(", "));
  }

  public static String value(Column column, Row row, int field) {
    Object value = Values.read(column.type().kind(), row, field);
    return value == null ? "NULL" : cut(Literals.format(value));
  }

  public static String cut(String text) {
    return Ascii.truncate(text, LONGEST_VALUE, "...");
  }
}
