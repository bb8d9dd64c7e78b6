package io.tidemark.model.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import java.util.List;
import java.util.Set;

/** The names that a store takes in its schema. */
public final class StoreTables {
  /** A mart's count of the rows in each group. */
  public static final String ROW_COUNT = "_rows";

  /** What ends the name of the table in which a staging store keeps its images. */
  public static final String INBOUND = "_inbound";

  public static final Column REQUEST = new Column("request", ColumnType.BIGINT, false);
  public static final Column POSITION = new Column("_position", ColumnType.BIGINT, false);
  public static final Column RECORD_MODE = new Column("recordmode", ColumnType.TEXT, false);

  /** The columns that an inbound table has before the store's own. */
  public static final List<Column> INBOUND_COLUMNS = List.of(REQUEST, POSITION, RECORD_MODE);

  private static final Set<String> SYSTEM_COLUMNS =
      Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

  private StoreTables() {}

  /** Whether the tables of such a store have a column of this name whatever its fields are. */
  public static boolean hasColumn(StoreKind kind, String name) {
    return SYSTEM_COLUMNS.contains(name)
        || switch (kind) {
          case MART -> name.equals(ROW_COUNT);
          case STAGING -> INBOUND_COLUMNS.stream().map(Column::name).anyMatch(name::equals);
          case STANDARD -> false;
        };
  }

  public static List<String> of(StoreDefinition store) {
    return store.kind() == StoreKind.STAGING
        ? List.of(store.table(), store.table() + INBOUND)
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
