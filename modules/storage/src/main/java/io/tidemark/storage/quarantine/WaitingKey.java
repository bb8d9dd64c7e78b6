package io.tidemark.storage.quarantine;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.storage.activation.Mapping;
import io.tidemark.storage.activation.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The key by which images wait behind a bad one: the store's, or for a mart its feed's. It is NULL
 * where there is none, or where the key itself is bad.
 */
record WaitingKey(Store store, Feed feed, Stage stage) {
  /** The SQL of its digest, over the stage. */
  String sql() {
    boolean mart = store.kind() == StoreKind.MART;
    Shape shape = mart ? stage.shape() : store.shape();
    if (shape.key().isEmpty()) {
      return "CAST(NULL AS bytea)";
    }
    Mapping mapping = new Mapping(store, feed, stage);
    List<String> fields = new ArrayList<>();
    List<String> values =
        new ArrayList<>(mart ? List.of("'" + feed.generation() + "'") : List.of());
    for (String name : shape.key()) {
      (mart ? Optional.of(name) : Mapping.field(feed, name)).ifPresent(fields::add);
      String value = mart ? stage.column(name) : mapping.value(name);
      boolean scaled = shape.column(name).type().kind() == ColumnType.Kind.NUMERIC;
      values.add(scaled ? "trim_scale(" + value + ")" : value);
    }
    // jsonb cannot hold the NUL character, which may be the very fault.
    return """
        CASE WHEN jsonb_exists_any(CAST(replace(fault, E'\\\\u0000', E'\\\\u0001') AS jsonb) -> 'texts', %s) THEN NULL
             ELSE sha256(convert_to(CAST(ROW(%s) AS text), 'UTF8')) END"""
        .formatted(textArray(fields), String.join(", ", values));
  }

  static String textArray(List<String> texts) {
    return texts.stream()
        .map(PostgresSql::literal)
        .collect(joining(", ", "CAST(ARRAY[", "] AS text[])"));
  }
}
