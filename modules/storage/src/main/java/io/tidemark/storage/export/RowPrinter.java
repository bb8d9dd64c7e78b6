package io.tidemark.storage.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.storage.activation.Session;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/** Streams queries as CSV or JSON. PostgreSQL renders the values, so each is exact. */
final class RowPrinter {
  /** The forms of output. */
  enum Style {
    CSV,
    RAW_CSV,
    JSON_LIST,
    JSON_LINES
  }

  private final Session session;
  private final Style style;
  private final List<Column> columns;
  private final OutputStream out;
  private final FormulaGuard guard;
  private final JsonRows json;
  private long printed;

  RowPrinter(Session session, Style style, List<Column> columns, OutputStream out) {
    this.session = session;
    this.style = style;
    this.columns = namedApart(columns);
    this.out = out;
    guard = new FormulaGuard(columns);
    json = new JsonRows(this.columns, out);
  }

  // A user's column may have the name of one that Tidemark puts first, such as "request".
  private static List<Column> namedApart(List<Column> columns) {
    Set<String> given = columns.stream().map(Column::name).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    List<Column> apart = new ArrayList<>();
    for (Column column : columns) {
      String name = column.name();
      while (taken.contains(name) || (!name.equals(column.name()) && given.contains(name))) {
        name += "_";
      }
      taken.add(name);
      apart.add(new Column(name, column.type(), column.nullable()));
    }
    return apart;
  }

  /**
   * Prints the rows of {@code SELECT values rest}.
   *
   * @param values the SQL of each column
   */
  void print(List<String> values, String rest) throws SQLException {
    String cells =
        IntStream.range(0, values.size())
            .mapToObj(i -> cell(columns.get(i).type(), values.get(i)))
            .collect(joining(", "));
    session.streamCsv("SELECT " + cells + " " + rest, this::row);
  }

  long printed() {
    return printed;
  }

  void finish() {
    if (printed == 0) {
      write(opening());
    }
    write(style == Style.JSON_LIST ? "]\n" : "");
  }

  // The opening waits for the first row, so that a query that is refused prints nothing.
  private void row(byte[] record) {
    write(printed++ == 0 ? opening() : style == Style.JSON_LIST ? ",\n" : "");
    switch (style) {
      case CSV -> write(guard.guarded(record));
      case RAW_CSV -> write(record);
      case JSON_LIST, JSON_LINES -> json.write(record);
    }
    write(style == Style.JSON_LINES ? "\n" : "");
  }

  private String opening() {
    if (isCsv()) {
      return columns.stream().map(column -> heading(column.name())).collect(joining(",", "", "\n"));
    }
    return style == Style.JSON_LIST ? "[" : "";
  }

  private String heading(String name) {
    return StringEscapeUtils.escapeCsv(style == Style.CSV ? FormulaGuard.guarded(name) : name);
  }

  private String cell(ColumnType type, String value) {
    return switch (type.kind()) {
      // COPY would write t and f.
      case BOOLEAN -> "CAST(" + value + " AS text)";
      case OTHER -> isCsv() ? value : "to_json(" + value + ")";
      default -> value;
    };
  }

  private boolean isCsv() {
    return style == Style.CSV || style == Style.RAW_CSV;
  }

  private void write(String text) {
    if (!text.isEmpty()) {
      write(text.getBytes(UTF_8));
    }
  }

  private void write(byte[] bytes) {
    try {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
