package io.tidemark.extract.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.mariadb.MariaDbDialect;
import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.PostgresSql;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.text.StringSubstitutor;

/** The SQL that makes a table of deleted keys, and the triggers that fill it. */
final class DeletesDdl {
  // The function runs as its owner, so that the table's writers need no further grant.
  private static final String POSTGRES =
      """
      BEGIN;
      CREATE TABLE ${deleted} AS SELECT ${key}, now() AS ${stamp} FROM ${table} WITH NO DATA;
      CREATE INDEX ON ${deleted} (${stamp});
      GRANT SELECT ON ${deleted} TO ${reader};
      CREATE FUNCTION ${deleted}() RETURNS trigger
      LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS ${quote}
      BEGIN
        IF TG_OP = 'TRUNCATE' THEN
          INSERT INTO ${deleted} SELECT ${goneKey}, now() FROM ${table} AS gone;
        ELSE
          INSERT INTO ${deleted} VALUES (${oldKey}, now());
        END IF;
        RETURN NULL;
      END ${quote};
      REVOKE ALL ON FUNCTION ${deleted}() FROM PUBLIC;
      CREATE TRIGGER tidemark_delete AFTER DELETE ON ${table}
        FOR EACH ROW EXECUTE FUNCTION ${deleted}();
      CREATE TRIGGER tidemark_new_key AFTER UPDATE ON ${table}
        FOR EACH ROW WHEN ((${oldKey}) IS DISTINCT FROM (${newKey})) EXECUTE FUNCTION ${deleted}();
      CREATE TRIGGER tidemark_truncate BEFORE TRUNCATE ON ${table}
        FOR EACH STATEMENT EXECUTE FUNCTION ${deleted}();
      COMMIT;
      """;
  private static final String MARIADB =
      """
      -- TRUNCATE and cascading foreign keys fire no trigger. tidemark verify --repair finds what they delete.
      CREATE TABLE ${deleted} (${stamp} timestamp(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6), INDEX (${stamp}))
        ENGINE = InnoDB AS SELECT ${key} FROM ${table} WHERE 1 = 0;
      CREATE TRIGGER ${onDelete} AFTER DELETE ON ${table} FOR EACH ROW
        INSERT INTO ${deleted} (${key}) VALUES (${oldKey});
      CREATE TRIGGER ${onUpdate} AFTER UPDATE ON ${table} FOR EACH ROW
        INSERT INTO ${deleted} (${key}) SELECT ${oldKey} FROM DUAL WHERE NOT ((${oldKey}) <=> (${newKey}));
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
    String deleted = beside.apply(SUFFIX);
    Map<String, String> parts = new HashMap<>();
    parts.put("table", table.relation().from());
    parts.put("deleted", deleted);
    parts.put("stamp", stamp(table));
    parts.put("key", key.apply(""));
    parts.put("oldKey", key.apply("OLD."));
    parts.put("newKey", key.apply("NEW."));
    parts.put("goneKey", key.apply("gone."));
    parts.put("reader", dialect.name(inventory.user()));
    parts.put("onDelete", beside.apply("_key_deleted"));
    parts.put("onUpdate", beside.apply("_key_changed"));
    parts.put("quote", dollarQuoteFor(parts.values().toString()));
    return comment("For the source of " + table.entry().written() + ":")
        + comment("  " + key(deleted, table))
        + new StringSubstitutor(parts)
            .setDisableSubstitutionInValues(true)
            .replace(dialect instanceof PostgresDialect ? POSTGRES : MARIADB);
  }

  private static String dollarQuoteFor(String text) {
    String quote = "$body$";
    while (text.contains(quote)) {
      quote = quote.replace("y", "y_");
    }
    return quote;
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
