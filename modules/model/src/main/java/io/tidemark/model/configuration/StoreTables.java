package io.tidemark.model.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.PostgresSql;
import java.util.List;

/** The names that a store takes in its schema. */
public final class StoreTables {
  private StoreTables() {}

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
