package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Flaws;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.Syntax;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Row;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Consumer;

/** Any database, through JDBC's own calls and standard SQL. */
public class StandardDialect implements Dialect {
  static final String BLINDNESS = "JDBC does not show a database's open transactions";

  private final JdbcRows rows;
  private final Map<String, String> properties;
  private final StandardClock clock = new StandardClock();

  public StandardDialect(Map<String, String> properties) {
    this(properties, StandardTypes::read);
  }

  StandardDialect(Map<String, String> properties, JdbcRows.ValueReader values) {
    this.properties = properties;
    this.rows = new JdbcRows(values);
  }

  @Override
  public Properties connectionProperties() {
    Properties copy = new Properties();
    copy.putAll(properties);
    return copy;
  }

  @Override
  public Syntax syntax(Connection connection) {
    return Syntax.STANDARD;
  }

  @Override
  public String name(String identifier) {
    return PostgresSql.name(identifier);
  }

  @Override
  public String literal(ColumnType type, String text) {
    if (type.isNumber()) {
      return new BigDecimal(text).toPlainString();
    }
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.parseBoolean(text) ? "TRUE" : "FALSE";
      case BYTEA -> "X" + string(HexFormat.of().formatHex((byte[]) Literals.parse(type, text)));
      case DATE -> typed("DATE", text);
      case TIME -> typed("TIME", DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.parse(text)));
      case TIMESTAMP, TIMESTAMPTZ -> typed("TIMESTAMP", text);
      default -> string(text);
    };
  }

  /** A constant of a date or time type. */
  String typed(String keyword, String text) {
    return keyword + " " + string(text);
  }

  static String string(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  @Override
  public Relation describe(Connection connection, Origin.Relation origin) throws SQLException {
    // Some drivers run a query to describe it.
    beginSnapshot(connection, List.of());
    Relation relation = StandardCatalog.describe(connection, this, origin);
    endSnapshot(connection);
    return relation;
  }

  @Override
  public Probe probe(Connection connection) throws SQLException {
    OffsetDateTime now = clock.read(connection);
    return Probe.blind(now.toInstant(), now.getOffset(), BLINDNESS);
  }

  @Override
  public void beginSnapshot(Connection connection, List<Relation> relations) throws SQLException {
    // Drivers take this only as a hint, so the rollback undoes whatever a query may still write.
    readOnly(connection);
    DatabaseMetaData database = connection.getMetaData();
    for (int level :
        List.of(Connection.TRANSACTION_SERIALIZABLE, Connection.TRANSACTION_REPEATABLE_READ)) {
      if (database.supportsTransactionIsolationLevel(level)) {
        connection.setTransactionIsolation(level);
        break;
      }
    }
    connection.setAutoCommit(false);
  }

  void readOnly(Connection connection) throws SQLException {
    connection.setReadOnly(true);
  }

  @Override
  public void endSnapshot(Connection connection) throws SQLException {
    connection.rollback();
    connection.setAutoCommit(true);
  }

  @Override
  public void read(
      Connection connection,
      String query,
      List<Column> columns,
      Flaws flaws,
      Consumer<Row> consumer)
      throws SQLException {
    rows.read(connection, query, columns, flaws, consumer);
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    rows.cancel(connection);
  }
}
