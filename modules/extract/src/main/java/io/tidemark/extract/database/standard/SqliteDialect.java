package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.Flaws;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.RowSize;
import io.tidemark.extract.database.Syntax;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Condition;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** SQLite, which has no date types and lets any column hold any value. */
public final class SqliteDialect extends StandardDialect {
  private static final int ERROR = 1;
  private static final int TOO_BIG = 18;
  private static final Set<Integer> LOCKED_OR_INTERRUPTED = Set.of(5, 6, 9);

  /** Open mode 2 is SQLITE_OPEN_READWRITE alone: a mistyped path makes no new database. */
  public SqliteDialect() {
    super(
        Map.of(
            "open_mode",
            "2",
            "busy_timeout",
            "10000",
            "limit_length",
            String.valueOf(RowSize.LIMIT)),
        SqliteDialect::value);
  }

  @Override
  public Optional<String> readOnlySession() {
    return Optional.of("PRAGMA query_only = true");
  }

  @Override
  public Syntax syntax(Connection connection) {
    return Syntax.SQLITE;
  }

  @Override
  public void read(
      Connection connection, String query, List<Column> columns, Flaws flaws, Consumer<Row> rows)
      throws SQLException {
    try {
      super.read(connection, query, columns, flaws, rows);
    } catch (SQLException e) {
      if (e.getErrorCode() == TOO_BIG) {
        throw RowSize.refusal(RowSize.LIMIT + 1);
      }
      throw e;
    }
  }

  @Override
  String typed(String keyword, String text) {
    return string(text);
  }

  @Override
  public String byCodePoint(String text, Condition test) {
    return text + " COLLATE BINARY";
  }

  @Override
  public Relation describe(Connection connection, Origin.Relation origin) throws SQLException {
    return new SqliteCatalog(connection, this).describe(origin);
  }

  /** It runs in this process, and its CURRENT_TIMESTAMP is in UTC. */
  @Override
  public Probe probe(Connection connection) {
    return Probe.blind(Instant.now(), ZoneOffset.UTC, BLINDNESS);
  }

  @Override
  void readOnly(Connection connection) {
    // The driver refuses the hint on an open connection, and the session is read-only already.
  }

  @Override
  public String firstRow(String query) {
    return query + " LIMIT 1";
  }

  @Override
  public @Nullable String sqlState(SQLException failure) {
    if (LOCKED_OR_INTERRUPTED.contains(failure.getErrorCode())) {
      return "55P03";
    }
    return failure.getErrorCode() == ERROR
        ? "42000"
        : Objects.toString(failure.getSQLState(), "HY000");
  }

  // The driver's typed getters turn what does not fit into 0 without a word.
  private static @Nullable Object value(ResultSet row, int index, ColumnType type)
      throws SQLException {
    Object value = row.getObject(index);
    if (value == null) {
      return null;
    } else if (type.equals(ColumnType.BYTEA)) {
      return row.getBytes(index);
    } else if (value instanceof byte[] bytes) {
      return Literals.parse(type, Literals.format(bytes));
    } else if (type.equals(ColumnType.BIGINT)
        && (value instanceof Integer || value instanceof Long)) {
      return ((Number) value).longValue();
    }
    return Literals.parse(type, value.toString());
  }
}
