package io.tidemark.extract.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.mariadb.MariaDbDialect;
import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.PostgresSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The SQL that makes a table of deleted keys, and the triggers that fill it. */
final class DeletesDdl {
  // The function runs as its owner, so that the table's writers need no further grant.
  private static final String POSTGRES =
      """
      BEGIN;
      CREATE TABLE %2$s AS SELECT %3$s, now() AS %4$s FROM %1$s WITH NO DATA;
      CREATE INDEX ON %2$s (%4$s);
      GRANT SELECT ON %2$s TO %7$s;
      CREATE FUNCTION %2$s() RETURNS trigger
      LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS %8$s
      BEGIN
        IF TG_OP = 'TRUNCATE' THEN
          INSERT INTO %2$s SELECT %9$s, now() FROM %1$s AS gone;
        ELSE
          INSERT INTO %2$s VALUES (%5$s, now());
        END IF;
        RETURN NULL;
      END %8$s;
      REVOKE ALL ON FUNCTION %2$s() FROM PUBLIC;
      CREATE TRIGGER tidemark_delete AFTER DELETE ON %1$s
        FOR EACH ROW EXECUTE FUNCTION %2$s();
      CREATE TRIGGER tidemark_new_key AFTER UPDATE ON %1$s
        FOR EACH ROW WHEN ((%5$s) IS DISTINCT FROM (%6$s)) EXECUTE FUNCTION %2$s();
      CREATE TRIGGER tidemark_truncate BEFORE TRUNCATE ON %1$s
        FOR EACH STATEMENT EXECUTE FUNCTION %2$s();
      COMMIT;
      """;
  private static final String MARIADB =
      """
      -- TRUNCATE and cascading foreign keys fire no trigger. tidemark verify --repair finds what they delete.
      CREATE TABLE %2$s (%4$s timestamp(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), INDEX (%4$s))
        ENGINE = InnoDB AS SELECT %3$s FROM %1$s WHERE 1 = 0;
      CREATE TRIGGER %7$s AFTER DELETE ON %1$s FOR EACH ROW
        INSERT INTO %2$s (%3$s) VALUES (%5$s);
      CREATE TRIGGER %8$s AFTER UPDATE ON %1$s FOR EACH ROW
        INSERT INTO %2$s (%3$s) SELECT %5$s FROM DUAL WHERE NOT ((%5$s) <=> (%6$s));
      """;
  private static final String SUFFIX = "_deleted_keys";

  private DeletesDdl() {}

  static boolean knows(Dialect dialect) {
    return dialect instanceof PostgresDialect || dialect instanceof MariaDbDialect;
  }

  /** The name of the table that lists a table's deleted keys. */
  static String tableFor(String table) {
    return derived(table, SUFFIX);
  }

  /** The source's key that reads such a table. */
  static String key(String deletedKeys, Table table) {
    return "deletes: {table: %s, field: %s}".formatted(YamlText.value(deletedKeys), stamp(table));
  }

  /**
   * Tables that were {@code named} get it with no likely delta field too: the user may know one.
   */
  static String of(Inventory inventory, boolean named) {
    if (!knows(inventory.dialect())) {
      throw ErrorCode.INVALID.because(
          "The SQL for deleted keys is known only for PostgreSQL, MariaDB and MySQL.",
          "Give the source \"deletes: compare\", or write a table and a trigger of your own.");
    }
    StringBuilder sql =
        new StringBuilder(
            comment(
                "Run this at the source, as the tables' owner. Then run discover again, or add each \"deletes\" line."));
    inventory.notes().forEach(note -> sql.append(comment(note)));
    for (Table table : inventory.tables()) {
      String name = table.entry().written();
      sql.append('\n');
      if (named ? table.key().isEmpty() : table.deltaField().isEmpty()) {
        sql.append(comment(name + " needs none: it is read whole, which shows its deletes."));
      } else if (inventory.deletedKeys().containsKey(table.entry())) {
        sql.append(comment(name + " has its table of deleted keys already."));
      } else {
        sql.append(statements(inventory, table));
      }
    }
    return sql.toString();
  }

  private static String statements(Inventory inventory, Table table) {
    Dialect dialect = inventory.dialect();
    UnaryOperator<String> beside =
        suffix ->
            dialect.name(table.entry().schema())
                + "."
                + dialect.name(derived(table.entry().name(), suffix));
    UnaryOperator<String> key =
        prefix ->
            table.key().stream().map(name -> prefix + dialect.name(name)).collect(joining(", "));
    String from = table.relation().from();
    String keys = beside.apply(SUFFIX);
    List<String> parts =
        new ArrayList<>(
            List.of(from, keys, key.apply(""), stamp(table), key.apply("OLD."), key.apply("NEW.")));
    boolean postgres = dialect instanceof PostgresDialect;
    if (postgres) {
      String quote = "$body$";
      while (parts.toString().contains(quote)) {
        quote = quote.replace("y", "y_");
      }
      parts.addAll(List.of(dialect.name(inventory.user()), quote, key.apply("gone.")));
    } else {
      parts.addAll(List.of(beside.apply("_key_deleted"), beside.apply("_key_changed")));
    }
    return comment("For the source of " + table.entry().written() + ":")
        + comment("  " + key(keys, table))
        + (postgres ? POSTGRES : MARIADB).formatted(parts.toArray());
  }

  private static String stamp(Table table) {
    Naming naming = new Naming();
    table.key().forEach(name -> naming.claim(name.toLowerCase(Locale.ROOT)));
    return naming.choose(PostgresSql.MAX_NAME_BYTES, "deleted_at");
  }

  // Long names that start alike must not be cut to the same one.
  private static String derived(String table, String suffix) {
    int room = PostgresSql.MAX_NAME_BYTES - suffix.length();
    return Naming.cut(table, room).equals(table)
        ? table + suffix
        : Naming.cut(table, room - 9) + "_" + Hashing.crc32().hashString(table, UTF_8) + suffix;
  }

  private static String comment(String text) {
    return "-- " + YamlText.printable(text) + "\n";
  }
}
