package io.tidemark.model.catalog;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.model.selection.Selection;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One resolved feed of a store. A store has at most one for each source or store.
 *
 * @param generation that of the source or store that feeds
 * @param where in the feed's field names
 * @param values for each store field that this feed fills, its value
 * @param share the store's rows that belong to this feed, in the store's field names: {@link
 *     Selection#ALL} for an only feed, and empty where feeds cannot be told apart
 */
public record Feed(
    FeedName name,
    UUID generation,
    Selection where,
    Map<String, FieldValue> values,
    Optional<Selection> share,
    boolean startsNow) {

  /** The store's field that receives a field of the feed, a key field by preference. */
  public Optional<String> target(String feedField, Shape store) {
    FieldValue wanted = new FieldValue.Field(feedField);
    return Stream.concat(store.key().stream(), store.names().stream())
        .filter(field -> wanted.equals(values.get(field)))
        .findFirst();
  }

  /** The PostgreSQL expression that fills a store's column. {@code field} gives a field's. */
  public String sql(String column, UnaryOperator<String> field) {
    FieldValue value = values.get(column);
    if (value instanceof FieldValue.Constant constant) {
      return constant.value().map(PostgresSql::literal).orElse("NULL");
    }
    return value instanceof FieldValue.Field from ? field.apply(from.name()) : "NULL";
  }
}
