package io.tidemark.model.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.PostgresSql;
import java.util.List;
import java.util.Set;

/** The names that a store takes in its schema. */
public final class StoreTables {
  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  private StoreTables() {}

  /** Whether the tables of such a store have a column of this name whatever its fields are. */
  public static boolean hasColumn(StoreKind kind, String name) {
    return SYSTEM_COLUMNS.contains(name)
        || switch (kind) {
          case MART -> name.equals("_rows");
          case STAGING -> Set.of("request", "_position", "recordmode").contains(name);
          case STANDARD -> false;
        };
  }

  public static List<String> of(StoreDefinition store) {
    return store.kind() == StoreKind.STAGING
        ? List.of(store.table(), store.table() + "_inbound")
        : List.of(store.table());
  }

  /** Refuses the name of a schema, table or column that PostgreSQL would cut. */
  public static void checkLength(String name, Place place, String remedy) {
    if (name.getBytes(UTF_8).length > PostgresSql.MAX_NAME_BYTES) {
      throw place.refuse(
          "the name %s is too long: PostgreSQL keeps %d bytes."
              .formatted(Setting.quoted(name), PostgresSql.MAX_NAME_BYTES),
          remedy);
    }
  }
}
