package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Queries;
import io.tidemark.extract.database.Relation;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Field;
import org.postgresql.core.Query;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.ResultCursor;
import org.postgresql.core.ResultHandlerBase;
import org.postgresql.core.Tuple;

/** Finds a query's columns, and the built-in type in which each can travel to another database. */
final class PostgresColumns {
  // Unwraps domains and arrays down to the type that holds the values.
  private static final String TYPES =
      """
      WITH RECURSIVE field AS (
        SELECT * FROM unnest(?::bigint[], ?::int[], ?::bigint[], ?::int[])
          WITH ORDINALITY AS f (type, modifier, relation, number, place)
      ), layer AS (
        SELECT place, type::oid, modifier, false AS in_array, false AS wrapped, 0 AS depth FROM field
        UNION ALL
        SELECT place, CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END,
               CASE WHEN typtype = 'd' THEN typtypmod ELSE modifier END,
               in_array OR typtype <> 'd', wrapped OR typtype = 'd', depth + 1
        FROM layer, LATERAL (SELECT * FROM pg_type WHERE oid = type OFFSET 0) t
        WHERE typtype = 'd' OR (NOT in_array AND typcategory = 'A' AND typstorage <> 'p')
      )
      SELECT DISTINCT ON (place) in_array, wrapped, format_type(l.type, l.modifier) AS spelling,
             (SELECT oid < 10000 AND typtype IN ('b', 'r', 'm') AND typsend <> 0
                     AND typcategory <> 'A'
                     AND typname !~ '^(reg|pg_)|^(char|refcursor)$'
              FROM pg_type WHERE oid = l.type) AS portable,
             (SELECT typname = 'citext' FROM pg_type WHERE oid = l.type)
               OR coalesce((SELECT NOT collisdeterministic FROM pg_collation WHERE oid = a.attcollation), false)
               AS folds_case,
             coalesce(a.attnotnull, false) AS never_null,
             (SELECT relkind FROM pg_class WHERE oid = a.attrelid AND relkind IN ('r', 'p', 'm')) IS NULL
               OR (SELECT count(*) > 0 FROM pg_index WHERE indrelid = a.attrelid AND indkey[0] = a.attnum)
               AS indexed
      FROM layer l JOIN field f USING (place)
      LEFT JOIN LATERAL (SELECT * FROM pg_attribute
                         WHERE attrelid = f.relation::oid AND attnum = f.number OFFSET 0) a ON true
      ORDER BY place, depth DESC
      """;

  private PostgresColumns() {}

  /** With {@code constrained}, the NOT NULL of the columns' table holds for the query's rows. */
  static List<SourceColumn> of(Connection connection, String query, boolean constrained)
      throws SQLException {
    List<Field> fields = fields(connection, query);
    List<?> parameters =
        List.of(
            fields.stream().mapToLong(field -> Integer.toUnsignedLong(field.getOID())).toArray(),
            fields.stream().mapToInt(Field::getMod).toArray(),
            fields.stream()
                .mapToLong(field -> Integer.toUnsignedLong(field.getTableOid()))
                .toArray(),
            fields.stream().mapToInt(Field::getPositionInTable).toArray());
    return Queries.list(
        connection,
        TYPES,
        parameters,
        row -> column(fields.get(row.getRow() - 1).getColumnLabel(), row, constrained));
  }

  /** Fails, as a passing fault, if a table was altered between its description and its lock. */
  static void checkUnchanged(Connection connection, Relation relation) throws SQLException {
    Function<SourceColumn, String> spell = column -> column.name() + " " + column.type();
    List<String> now =
        of(connection, "SELECT * FROM " + relation.from() + " s", false).stream()
            .map(spell)
            .toList();
    if (!now.equals(relation.columns().stream().map(spell).toList())) {
      throw new SQLException("its columns changed as the load began", "40001");
    }
  }

  private static SourceColumn column(String name, ResultSet row, boolean constrained)
      throws SQLException {
    boolean portable = row.getBoolean("portable");
    ColumnType type =
        ColumnType.parse(
            (portable ? row.getString("spelling") : "text")
                + (row.getBoolean("in_array") ? "[]" : ""));
    return new SourceColumn(
        new Column(name, type, !(constrained && row.getBoolean("never_null"))),
        portable && !row.getBoolean("wrapped") ? Optional.empty() : Optional.of(type.sql()),
        Optional.empty(),
        row.getBoolean("folds_case"),
        row.getBoolean("indexed"));
  }

  // JDBC's metadata does not give a type's modifier as the server sent it.
  private static List<Field> fields(Connection connection, String query) throws SQLException {
    List<Field> found = new ArrayList<>();
    QueryExecutor executor = connection.unwrap(BaseConnection.class).getQueryExecutor();
    executor.execute(
        executor.createSimpleQuery(query + " LIMIT 0"),
        null,
        new ResultHandlerBase() {
          @Override
          public void handleResultRows(
              Query from, Field[] fields, List<Tuple> tuples, @Nullable ResultCursor cursor) {
            found.addAll(List.of(fields));
          }

          @Override
          public void handleWarning(SQLWarning warning) {
            // A notice says nothing of the columns.
          }
        },
        0,
        0,
        QueryExecutor.QUERY_ONESHOT | QueryExecutor.QUERY_SUPPRESS_BEGIN);
    return found;
  }
}
