package io.tidemark.extract.database;

import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Condition;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between databases. The delta methods write standard SQL around it. One instance
 * serves all connections of a login, which are in auto-commit mode outside a snapshot.
 */
public interface Dialect {
  /** Driver settings, which the URL and the login override. */
  Properties connectionProperties();

  /** A statement that makes a new connection read-only for good. */
  default Optional<String> readOnlySession() {
    return Optional.empty();
  }

  /** How the database reads a query's text. */
  Syntax syntax(Connection connection) throws SQLException;

  /** A quoted identifier. */
  String name(String identifier);

  /** A constant, from the spelling that {@link Literals#format} gives a value of the type. */
  String literal(ColumnType type, String text);

  /** A text that {@code test} compares by its code points, whatever its collation. */
  default String byCodePoint(String text, Condition test) {
    return text;
  }

  /** Looks at a table or query. It runs for each load, so it must be cheap. */
  Relation describe(Connection connection, Origin.Relation origin) throws SQLException;

  /** The clock and the open transactions, outside any snapshot. */
  Probe probe(Connection connection) throws SQLException;

  /** Starts a read-only transaction in which all reads see one state. */
  void beginSnapshot(Connection connection, List<Relation> relations) throws SQLException;

  /** Ends it, and returns to auto-commit mode. */
  default void endSnapshot(Connection connection) throws SQLException {
    Queries.execute(connection, "ROLLBACK");
  }

  /**
   * Streams a query's rows in the binary form of {@code columns}. If it throws, the connection is
   * cancelled and discarded.
   */
  void read(
      Connection connection, String query, List<Column> columns, Flaws flaws, Consumer<Row> rows)
      throws SQLException;

  /** Ends the running statement, from another thread. */
  void cancel(Connection connection) throws SQLException;

  /** The query, cut to its first row. */
  default String firstRow(String query) {
    return query + " FETCH FIRST 1 ROW ONLY";
  }

  /**
   * A value to select after all others, which fails where these values of no bounded length are
   * together past {@link RowSize#LIMIT}. Empty where {@link #read} sees to that by itself.
   */
  default Optional<String> sizeGuard(List<String> values) {
    return Optional.empty();
  }

  /** Makes the SQL of a 32-bit hash of a date or timestamp, where the database has one. */
  default Optional<UnaryOperator<String>> timeHash() {
    return Optional.empty();
  }

  /** Inside a snapshot, the relation's pages, where it can be read by them. */
  default Optional<Pages> pages(Connection connection, Relation relation) throws SQLException {
    return Optional.empty();
  }

  /** The last value that the sequence behind a column has handed out. */
  default Optional<Long> sequence(Connection connection, Relation relation, String column)
      throws SQLException {
    return Optional.empty();
  }

  /** The URL to give the driver. */
  default String url(String written) {
    return written;
  }

  /** A failure's SQLSTATE, for drivers whose own does not say whether it will pass. */
  default @Nullable String sqlState(SQLException failure) {
    return failure.getSQLState();
  }
}
