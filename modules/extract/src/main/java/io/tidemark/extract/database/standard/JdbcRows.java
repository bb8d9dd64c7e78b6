package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.Flaws;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Values;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows through JDBC's getters. Safe for several threads. */
final class JdbcRows {
  private static final int FETCH_SIZE = 500;

  /** Reads one value in the classes of {@link Values}, or as text for a type that has none. */
  interface ValueReader {
    /** Throws {@link TidemarkException} for a value that is not of its column's type. */
    @Nullable Object read(ResultSet row, int index, ColumnType type) throws SQLException;
  }

  private final ValueReader values;
  private final Map<Connection, Statement> running = new ConcurrentHashMap<>();

  JdbcRows(ValueReader values) {
    this.values = values;
  }

  void read(
      Connection connection, String query, List<Column> columns, Flaws flaws, Consumer<Row> rows)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      running.put(connection, statement);
      // A driver holds a whole fetch in memory, and a value with no limit may have many megabytes.
      boolean unbounded =
          columns.stream()
              .map(Column::type)
              .anyMatch(Set.of(ColumnType.TEXT, ColumnType.BYTEA)::contains);
      statement.setFetchSize(unbounded ? FETCH_SIZE / 50 : FETCH_SIZE);
      RowBuilder row = new RowBuilder();
      try (ResultSet result = statement.executeQuery(query)) {
        while (result.next()) {
          for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Object value = value(result, i + 1, column, flaws);
            Values.add(
                row, value instanceof String ? ColumnType.Kind.TEXT : column.type().kind(), value);
          }
          rows.accept(row.build());
        }
      }
    } finally {
      running.remove(connection);
    }
  }

  void cancel(Connection connection) throws SQLException {
    Statement statement = running.get(connection);
    if (statement != null) {
      statement.cancel();
    }
  }

  private @Nullable Object value(ResultSet result, int index, Column column, Flaws flaws)
      throws SQLException {
    try {
      Object value = values.read(result, index, column.type());
      if (value instanceof String text && text.indexOf('\0') >= 0) {
        flaws.nulByte(column, text);
        return null;
      }
      return value;
    } catch (TidemarkException e) {
      if (e.problem().code() == ErrorCode.TOO_LARGE) {
        throw e;
      }
      flaws.badValue(
          column, result.getString(index), "holds a value that is not of type " + column.type());
      return null;
    }
  }
}
