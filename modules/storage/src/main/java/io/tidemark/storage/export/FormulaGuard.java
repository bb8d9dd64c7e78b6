package io.tidemark.storage.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Booleans;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text in CSV as a formula, by an apostrophe before it. */
final class FormulaGuard {
  private static final Pattern FORMULA =
      Pattern.compile("[\\t\\r]|\\s*[=+@-]", Pattern.UNICODE_CHARACTER_CLASS);

  private final boolean[] texts;

  FormulaGuard(List<Column> columns) {
    texts =
        Booleans.toArray(
            columns.stream()
                .map(Column::type)
                .map(type -> type.kind() == ColumnType.Kind.TEXT || type.name().equals("xml"))
                .toList());
  }

  static String guarded(String text) {
    return isFormula(text) ? "'" + text : text;
  }

  /** Takes one record as PostgreSQL writes it. */
  byte[] guarded(byte[] record) {
    ByteArrayOutputStream changed = new ByteArrayOutputStream(0);
    int copied = 0;
    int start = 0;
    for (boolean text : texts) {
      int end = CsvCells.end(record, start);
      int value = record[start] == '"' ? start + 1 : start;
      if (text && isFormula(record, value, end)) {
        changed.write(record, copied, value - copied);
        changed.write('\'');
        copied = value;
      }
      start = end + 1;
    }
    if (changed.size() == 0) {
      return record;
    }
    changed.write(record, copied, record.length - copied);
    return changed.toByteArray();
  }

  // Most text starts with a letter or digit, and need not be decoded.
  private static boolean isFormula(byte[] record, int from, int to) {
    return !Character.isLetterOrDigit((int) record[from])
        && isFormula(new String(record, from, to - from, UTF_8));
  }

  private static boolean isFormula(String text) {
    return FORMULA.matcher(text).lookingAt();
  }
}
