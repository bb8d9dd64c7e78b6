package io.tidemark.extract.database;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The values of one session's rows that could not arrive as they are. A bad row fails the read
 * unless the reader has said that it takes them. For one thread.
 */
public final class Flaws {

  private final Map<String, Long> zeroDates = new TreeMap<>();
  private final Map<String, String> texts = new LinkedHashMap<>();
  private String cause = "";
  private Optional<Fault> fault = Optional.empty();
  private boolean tolerated;

  /** Lets bad rows through, with NULL in their bad fields and a {@link #fault}. */
  public void tolerateBadRows() {
    tolerated = true;
  }

  /** What is wrong with the row that is being handed over. */
  public Optional<Fault> fault() {
    return fault;
  }

  /** For users: how many dates were read as NULL. */
  public List<String> notes() {
    return zeroDates.entrySet().stream()
        .map(
            count ->
                "%d zero dates in \"%s\" were read as NULL."
                    .formatted(count.getValue(), count.getKey()))
        .toList();
  }

  public void zeroDate(Column column) {
    zeroDates.merge(column.name(), 1L, Long::sum);
  }

  public void nulByte(Column column, String text) {
    badValue(column, text, "holds a NUL byte, which PostgreSQL cannot store");
  }

  /** {@code problem} follows the field's name, as in "is not UTF-8". */
  public void badValue(Column column, String text, String problem) {
    if (texts.isEmpty()) {
      cause = "field \"" + column.name() + "\" " + problem + ".";
    }
    texts.put(column.name(), text.replace("\0", "\\0"));
  }

  /** Settles the fault of a row whose values have all been read. */
  void endRow(Row row, List<Column> columns) {
    if (texts.isEmpty()) {
      fault = Optional.empty();
      return;
    }
    Column first = columns.get(0);
    String shown = texts.getOrDefault(first.name(), RowWords.value(first, row, 0));
    String place = "the row with " + first.name() + " " + RowWords.cut(shown);
    fault = Optional.of(new Fault(place, cause, Map.copyOf(texts)));
    texts.clear();
    if (!tolerated) {
      throw ErrorCode.BAD_DATA.because(
          "In " + place + ", " + cause,
          "Correct it at the source or in a query, or set on_error: quarantine on the stores.");
    }
  }
}
