package io.tidemark.extract.database.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.Flaws;
import io.tidemark.extract.database.Queries;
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
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, both through MariaDB's driver. */
public final class MariaDbDialect implements Dialect {
  /** Marks the statements that only read, and so need not hold any floor. */
  static final String READER = "/* tidemark-reader */ ";

  // Only in UTC does every TIMESTAMP have a spelling of its own. A server-wide sql_select_limit
  // would cut results short, and the default write timeout ends a read that waits for its store.
  private static final String SETTINGS =
      """
      SET SESSION time_zone = '+00:00', sql_select_limit = 18446744073709551615,
        net_write_timeout = 3600, sql_auto_is_null = 0, character_set_results = utf8mb4
      """;

  // Lock wait, interrupted query, table changed since the snapshot, and killed connection.
  private static final Set<Integer> PASSING_ERRORS = Set.of(1205, 1317, 1412, 1927);

  /** The server quotes the expression that has overflowed, and this number tells ours. */
  private static final int GUARD_MARK = 74_807_480;

  private final MariaDbProbe probe = new MariaDbProbe();

  @Override
  public String url(String written) {
    return written.replaceFirst("^jdbc:mysql:", "jdbc:mariadb:");
  }

  @Override
  public Properties connectionProperties() {
    Properties properties = new Properties();
    properties.setProperty("connectTimeout", "10000");
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("tinyInt1isBit", "false");
    return properties;
  }

  @Override
  public Optional<String> readOnlySession() {
    return Optional.of("SET SESSION TRANSACTION READ ONLY");
  }

  @Override
  public Syntax syntax(Connection connection) throws SQLException {
    return Syntax.ofMariaDb(
        Queries.list(connection, "SELECT @@sql_mode", row -> row.getString(1)).get(0));
  }

  // A query has no way to raise an error but a function that fails.
  @Override
  public Optional<String> sizeGuard(List<String> values) {
    String size =
        values.stream().map("coalesce(octet_length(%s), 0)"::formatted).collect(joining(" + "));
    return Optional.of(
        "CASE WHEN %1$s > %2$d THEN exp(%3$d + %1$s) END"
            .formatted(size, RowSize.LIMIT, GUARD_MARK));
  }

  @Override
  public String name(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  @Override
  public String literal(ColumnType type, String text) {
    if (type.isNumber()) {
      return new BigDecimal(text).toPlainString();
    }
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.parseBoolean(text) ? "1" : "0";
      case BYTEA -> hex((byte[]) Literals.parse(type, text));
      case TIMESTAMPTZ -> string(text.replace("+00:00", ""));
      default -> string(text);
    };
  }

  @Override
  public String byCodePoint(String text, Condition test) {
    // The collation passes over spaces at the end, except in LIKE, where _ must not be one byte.
    String unicode = "CONVERT(" + text + " USING utf8mb4)";
    return test instanceof Condition.Like
        ? unicode + " COLLATE utf8mb4_bin"
        : "CAST(" + unicode + " AS BINARY)";
  }

  @Override
  public Relation describe(Connection connection, Origin.Relation origin) throws SQLException {
    prepare(connection);
    return new MariaDbCatalog(connection, this).describe(origin);
  }

  @Override
  public Probe probe(Connection connection) throws SQLException {
    return probe.take(connection);
  }

  // The first read takes the snapshot, after the tables are locked against being swapped or
  // emptied. A table that was swapped in after the snapshot would read as empty.
  @Override
  public void beginSnapshot(Connection connection, List<Relation> relations) throws SQLException {
    prepare(connection);
    Queries.execute(connection, "START TRANSACTION READ ONLY");
    for (Relation relation : relations) {
      for (String table : relation.tables()) {
        Queries.execute(connection, "SELECT 1 FROM " + table + " LIMIT 0");
      }
    }
  }

  @Override
  public void read(
      Connection connection, String query, List<Column> columns, Flaws flaws, Consumer<Row> rows)
      throws SQLException {
    TextRows decoder = new TextRows(columns, flaws);
    try {
      RowPackets.read(connection, READER + query, packet -> rows.accept(decoder.decode(packet)));
    } catch (SQLException e) {
      if (String.valueOf(e.getMessage()).contains(String.valueOf(GUARD_MARK))) {
        throw RowSize.refusal(RowSize.LIMIT + 1);
      }
      throw e;
    }
  }

  @Override
  public void cancel(Connection connection) throws SQLException {
    connection.unwrap(org.mariadb.jdbc.Connection.class).cancelCurrentQuery();
  }

  @Override
  public String firstRow(String query) {
    return query + " LIMIT 1";
  }

  @Override
  public @Nullable String sqlState(SQLException failure) {
    return PASSING_ERRORS.contains(failure.getErrorCode()) ? "40001" : failure.getSQLState();
  }

  private static void prepare(Connection connection) throws SQLException {
    Queries.execute(connection, SETTINGS);
    Queries.execute(
        connection, "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
  }

  // What a backslash means depends on sql_mode. Hexadecimal digits mean the same in all.
  private static String string(String text) {
    return text.matches("[\\w :.%-]*") ? "'" + text + "'" : "_utf8mb4 " + hex(text.getBytes(UTF_8));
  }

  private static String hex(byte[] bytes) {
    return "X'" + HexFormat.of().formatHex(bytes) + "'";
  }
}
