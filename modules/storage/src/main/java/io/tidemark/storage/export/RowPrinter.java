package io.tidemark.storage.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Row;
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
  private long printed;

  RowPrinter(Session session, Style style, List<Column> columns, OutputStream out) {
    this.session = session;
    this.style = style;
    this.columns = namedApart(columns);
    this.out = out;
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
    if (isCsv()) {
      String cells =
          IntStream.range(0, values.size())
              .mapToObj(i -> cell(columns.get(i).type(), values.get(i)))
              .collect(joining(", "));
      FormulaGuard guard = new FormulaGuard(columns);
      session.streamCsv(
          "SELECT " + cells + " " + rest,
          raw -> {
            byte[] line = style == Style.CSV ? guard.guarded(raw) : raw;
            row(line, 0, line.length);
          });
      return;
    }
    String members =
        IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i) + " AS " + PostgresSql.name(columns.get(i).name()))
            .collect(joining(", "));
    session.stream(
        "SELECT row_to_json(shown.*) FROM (SELECT %s %s) AS shown".formatted(members, rest),
        this::jsonRow);
  }

  // A json column keeps its line breaks, which there are only white space.
  private void jsonRow(Row json) {
    byte[] bytes = json.buffer();
    for (int at = json.offset(0); at < json.end(); at++) {
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        bytes[at] = ' ';
      }
    }
    row(bytes, json.offset(0), json.length(0));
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
  private void row(byte[] bytes, int offset, int length) {
    write(printed++ == 0 ? opening() : style == Style.JSON_LIST ? ",\n" : "");
    write(bytes, offset, length);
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

  // COPY would write t and f.
  private static String cell(ColumnType type, String value) {
    return type.kind() == ColumnType.Kind.BOOLEAN ? "CAST(" + value + " AS text)" : value;
  }

  private boolean isCsv() {
    return style == Style.CSV || style == Style.RAW_CSV;
  }

  private void write(String text) {
    if (!text.isEmpty()) {
      byte[] bytes = text.getBytes(UTF_8);
      write(bytes, 0, bytes.length);
    }
  }

  private void write(byte[] bytes, int offset, int length) {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
