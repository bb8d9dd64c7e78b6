package io.tidemark.storage.activation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A table that holds a store's rows.
 *
 * @param shape all its columns
 */
public record Layout(String schema, String table, Shape shape) {
  /** The size of a row's {@code ctid}. */
  static final int TID_BYTES = 6;

  /** Empty for a staging store that does not activate. */
  public static Optional<Layout> active(Store store) {
    StoreDefinition definition = store.definition();
    return store.kind() == StoreKind.STAGING && !definition.activates()
        ? Optional.empty()
        : Optional.of(new Layout(definition.schema(), definition.table(), logged(store)));
  }

  /** Present for a staging store. */
  public static Optional<Layout> inbound(Store store) {
    if (store.kind() != StoreKind.STAGING) {
      return Optional.empty();
    }
    List<Column> columns = concat(StoreTables.INBOUND_COLUMNS, store.shape().columns());
    return Optional.of(
        new Layout(
            store.definition().schema(),
            store.definition().table() + StoreTables.INBOUND,
            new Shape(columns, List.of(), List.of())));
  }

  public static List<Layout> all(Store store) {
    return Stream.concat(active(store).stream(), inbound(store).stream()).toList();
  }

  /** The shape of a store's active rows and of its change log. */
  public static Shape logged(Store store) {
    Shape shape = store.shape();
    if (store.kind() != StoreKind.MART) {
      return shape;
    }
    return new Shape(
        concat(
            shape.columns(), List.of(new Column(StoreTables.ROW_COUNT, ColumnType.BIGINT, false))),
        shape.key(),
        concat(shape.figures(), List.of(StoreTables.ROW_COUNT)));
  }

  public String sql() {
    return PostgresSql.name(schema) + "." + PostgresSql.name(table);
  }

  /** The key columns that may hold NULL. */
  public List<String> nullableKey() {
    return shape.key().stream().filter(name -> shape.column(name).nullable()).toList();
  }

  /** Statements that give the table its key. */
  public String addKey() {
    if (shape.key().isEmpty()) {
      return "";
    }
    String kind = nullableKey().isEmpty() ? "PRIMARY KEY" : "UNIQUE NULLS NOT DISTINCT";
    String key =
        "ALTER TABLE %s ADD CONSTRAINT %s %s (%s);"
            .formatted(sql(), indexName("key"), kind, PostgresSql.names(shape.key()));
    if (nullableKey().isEmpty()) {
      return key;
    }
    // No index serves IS NOT DISTINCT FROM, but arrays compare NULLs as equal.
    String arrays =
        shape.key().stream()
            .map(name -> "(ARRAY[" + PostgresSql.name(name) + "])")
            .collect(joining(", "));
    return key
        + "CREATE INDEX %s ON %s (%s) WHERE %s;"
            .formatted(indexName("nulls"), sql(), arrays, keyHasNull(PostgresSql::name));
  }

  /** A keyed copy of some rows, which lasts until the transaction ends. */
  public Layout temporaryCopy(Session session, String name, String where) throws SQLException {
    Layout copy = new Layout("pg_temp", name, shape);
    session.execute(
        "CREATE TEMPORARY TABLE %s ON COMMIT DROP AS SELECT %s FROM %s WHERE %s; %s"
            .formatted(copy.sql(), PostgresSql.names(shape.names()), sql(), where, copy.addKey()));
    return copy;
  }

  public String dropKey() {
    return "ALTER TABLE %s DROP CONSTRAINT IF EXISTS %s; DROP INDEX IF EXISTS %s.%s;"
        .formatted(sql(), indexName("key"), PostgresSql.name(schema), indexName("nulls"));
  }

  /** A predicate, for a key that may hold NULL. */
  String keyHasNull(UnaryOperator<String> column) {
    return nullableKey().stream()
        .map(name -> column.apply(name) + " IS NULL")
        .collect(joining(" OR ", "(", ")"));
  }

  /** The name of a column within activation SQL, where no user's name can clash with ours. */
  public String alias(String column) {
    return "c" + shape.indexOf(column);
  }

  String cast(String value, String column) {
    return "CAST(%s AS %s)".formatted(value, shape.column(column).type().sql());
  }

  /** The SQL of a value as a before or reverse image holds it. */
  String reversed(String value, String column) {
    return shape.figures().contains(column) ? cast("0 - " + value, column) : value;
  }

  // The table's own name may leave no room for a suffix.
  private String indexName(String role) {
    String hash = Hashing.farmHashFingerprint64().hashString(table, UTF_8).toString();
    return PostgresSql.name("tidemark_" + role + "_" + hash);
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
