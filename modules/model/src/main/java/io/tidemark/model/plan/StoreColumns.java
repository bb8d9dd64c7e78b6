package io.tidemark.model.plan;

import io.tidemark.model.configuration.Place;
import io.tidemark.model.configuration.StoreTables;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Gives a store's fields their types, and refuses the ones that its table could not have. */
final class StoreColumns {
  // Activation holds old and new values in one row, which PostgreSQL limits to 1,664 columns.
  private static final int MAX_COLUMNS = 800;
  private static final int MAX_KEY_COLUMNS = 32;
  private static final Set<String> UNORDERED_TYPES =
      Set.of("json", "xml", "point", "line", "lseg", "box", "path", "polygon", "circle");

  private StoreColumns() {}

  /** A column that takes the field's values from every feed. */
  static Column of(String field, List<Mapping> mappings) {
    Optional<ColumnType> given = Optional.empty();
    boolean nullable = false;
    for (Mapping mapping : mappings) {
      Optional<Column> origin = mapping.origin(field);
      nullable |= origin.map(Column::nullable).orElse(mapping.constant(field).isEmpty());
      if (origin.isPresent()) {
        ColumnType type = origin.get().type();
        given = Optional.of(common(field, given.orElse(type), type, mapping.supply()));
      }
    }
    ColumnType type =
        given
            .or(
                () ->
                    mappings.stream()
                        .flatMap(mapping -> mapping.shadowed(field).stream())
                        .findFirst()
                        .map(Column::type))
            .orElse(ColumnType.TEXT);
    for (Mapping mapping : mappings) {
      Optional<String> constant = mapping.constant(field);
      if (constant.isPresent()) {
        type = holding(type, constant.get(), mapping.supply().place().key("map").key(field));
      }
    }
    return new Column(field, type, nullable);
  }

  /** A table that is in use never narrows, and its rows have NULL in a column that it gains. */
  static Column continued(Column column, Shape before) {
    Optional<Column> old = before.find(column.name());
    return new Column(
        column.name(),
        old.flatMap(kept -> Widening.common(kept.type(), column.type())).orElse(column.type()),
        column.nullable() || old.map(Column::nullable).orElse(true));
  }

  static void check(StoreDefinition store, Shape shape, Place place) {
    if (shape.columns().size() > MAX_COLUMNS) {
      throw place.refuse(
          "store \"" + store.name() + "\" would have more than " + MAX_COLUMNS + " fields.",
          "Name the ones that you need in the source's fields.");
    }
    for (String field : shape.names()) {
      String rename = "Rename it in the feed: map: {other_name: \"" + field + "\"}";
      StoreTables.checkLength(field, place.key("from"), rename);
      if (StoreTables.hasColumn(store.kind(), field)) {
        throw place
            .key("from")
            .refuse(
                "store \"%s\" cannot have a field \"%s\": its table has a column of that name already."
                    .formatted(store.name(), field),
                rename);
      }
    }
    if (store.activates()) {
      checkKey(store, shape, place.key("key"));
    }
  }

  private static void checkKey(StoreDefinition store, Shape shape, Place place) {
    if (shape.key().size() > MAX_KEY_COLUMNS) {
      throw place.refuse(
          "the key of store \"%s\" has %d fields, and PostgreSQL indexes at most %d."
              .formatted(store.name(), shape.key().size(), MAX_KEY_COLUMNS),
          "Name a shorter key.");
    }
    for (String field : shape.key()) {
      ColumnType type = shape.column(field).type();
      if (UNORDERED_TYPES.contains(type.name().replace("[]", ""))) {
        throw place.refuse(
            "\"%s\" cannot be in the key of store \"%s\": values of type %s cannot be compared."
                .formatted(field, store.name(), type),
            "Name a key without it.");
      }
    }
  }

  private static ColumnType common(String field, ColumnType soFar, ColumnType type, Supply supply) {
    return Widening.common(soFar, type)
        .orElseThrow(
            () ->
                supply
                    .place()
                    .refuse(
                        "field \"%s\" is %s in %s and %s in an earlier feed, and no type holds both."
                            .formatted(field, type, supply.name(), soFar),
                        "Cast it in a query, declare it alike, or rename one of them with map."));
  }

  private static ColumnType holding(ColumnType type, String constant, Place place) {
    Object value = place.check(() -> Literals.parse(type, constant));
    ColumnType needed = type;
    if (value instanceof Long whole && whole != whole.shortValue()) {
      needed = whole == whole.intValue() ? ColumnType.INTEGER : ColumnType.BIGINT;
    } else if (value instanceof BigDecimal number && number.signum() != 0) {
      BigDecimal digits = number.stripTrailingZeros();
      int scale = Math.max(0, digits.scale());
      needed =
          ColumnType.of("numeric", Math.max(0, digits.precision() - digits.scale()) + scale, scale);
    } else if (type.kind() == ColumnType.Kind.TEXT && !type.modifiers().isEmpty()) {
      needed = ColumnType.of(type.name(), constant.codePointCount(0, constant.length()));
    }
    return Widening.common(type, needed).orElseThrow();
  }
}
