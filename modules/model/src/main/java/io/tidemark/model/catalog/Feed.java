package io.tidemark.model.catalog;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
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

  /**
   * The PostgreSQL expression that fills a store's column, in its type. {@code field} gives the
   * expression of one of {@code fields}.
   */
  public String sql(Column column, Shape fields, UnaryOperator<String> field) {
    FieldValue value = values.get(column.name());
    ColumnType type = column.type();
    if (value instanceof FieldValue.Field from) {
      ColumnType given = fields.typeOf(from.name()).orElse(type);
      return Widening.cast(field.apply(from.name()), given, type);
    }
    Optional<String> literal =
        value instanceof FieldValue.Constant constant ? constant.value() : Optional.empty();
    return Widening.cast(literal.map(PostgresSql::literal).orElse("NULL"), type, type);
  }
}
