package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Flaws;
import io.tidemark.extract.database.Pages;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.Syntax;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.CopyFormat;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Row;
import io.tidemark.model.selection.Condition;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** PostgreSQL, read by binary COPY so that rows stay bytes. */
public final class PostgresDialect implements Dialect {
  /** Marks the sessions that only read, and so need not hold any floor. */
  static final String READER = "tidemark-reader";

  private final PostgresZone zone = new PostgresZone();

  @Override
  public Properties connectionProperties() {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", READER);
    properties.setProperty("tcpKeepAlive", "true");
    properties.setProperty("loginTimeout", "10");
    return properties;
  }

  // The syntax that queries are checked against holds only for standard strings.
  @Override
  public Optional<String> readOnlySession() {
    return Optional.of(
        "SET default_transaction_read_only = on; SET standard_conforming_strings = on");
  }

  @Override
  public Syntax syntax(Connection connection) {
    return Syntax.POSTGRES;
  }

  @Override
  public String name(String identifier) {
    return PostgresSql.name(identifier);
  }

  // A constant with no type takes that of the column beside it, and so can use its indexes.
  @Override
  public String literal(ColumnType type, String text) {
    return type.isWholeNumber() ? new BigDecimal(text).toPlainString() : PostgresSql.literal(text);
  }

  @Override
  public String byCodePoint(String text, Condition test) {
    return text + " COLLATE \"C\"";
  }

  @Override
  public Relation describe(Connection connection, Origin.Relation origin) throws SQLException {
    Queries.execute(connection, "BEGIN READ ONLY");
    Relation relation = PostgresCatalog.describe(connection, origin);
    endSnapshot(connection);
    return relation;
  }

  @Override
  public Probe probe(Connection connection) throws SQLException {
    return PostgresProbe.take(connection, zone.lookUp(connection));
  }

  @Override
  public void beginSnapshot(Connection connection, List<Relation> relations) throws SQLException {
    // A table that is emptied or rewritten after the snapshot reads as empty, so lock it first.
    List<String> tables =
        relations.stream().flatMap(relation -> relation.tables().stream()).toList();
    String lock =
        tables.isEmpty() ? "" : "LOCK " + String.join(", ", tables) + " IN ACCESS SHARE MODE";
    Queries.execute(connection, begin(zone.name(connection)) + lock);
    for (Relation relation : relations) {
      PostgresColumns.checkUnchanged(connection, relation);
    }
  }

  static String begin(String zone) {
    return "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL TimeZone = %s; SET LOCAL jit = off; "
        .formatted(PostgresSql.literal(zone));
  }

  @Override
  public Optional<Pages> pages(Connection connection, Relation relation) throws SQLException {
    return PostgresPages.of(connection, relation);
  }

  @Override
  public void read(
      Connection connection, String query, List<Column> columns, Flaws flaws, Consumer<Row> rows)
      throws SQLException {
    String statement = "COPY (" + RowLimit.guard(query, columns) + ") TO STDOUT (FORMAT binary)";
    try {
      CopyOut copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(statement);
      CopyFormat.read(copy::readFromCopy, rows);
    } catch (SQLException e) {
      RowLimit.explain(e);
      throw e;
    }
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    connection.unwrap(PGConnection.class).cancelQuery();
  }

  @Override
  public Optional<UnaryOperator<String>> timeHash() {
    return Optional.of(time -> "hashfloat8(date_part('epoch', " + time + "))");
  }

  @Override
  public Optional<Long> sequence(Connection connection, Relation relation, String column)
      throws SQLException {
    if (relation.from().startsWith("(")) {
      return Optional.empty();
    }
    String query =
        """
        SELECT CASE WHEN has_sequence_privilege(s, 'SELECT, USAGE') AND NOT pg_is_in_recovery()
                    THEN coalesce(pg_sequence_last_value(s::regclass), 0) END
        FROM pg_get_serial_sequence(?, ?) s
        """;
    return Queries.list(
            connection,
            query,
            List.of(relation.from(), column),
            row -> Optional.ofNullable(row.getObject(1, Long.class)))
        .get(0);
  }
}
