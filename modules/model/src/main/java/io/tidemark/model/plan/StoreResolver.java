package io.tidemark.model.plan;

import com.google.common.collect.Maps;
import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Widening;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Works out a store's table and feeds from its definition. */
final class StoreResolver {
  private final StoreDefinition definition;
  private final Optional<Store> before;
  private final Place place;
  private final List<Mapping> mappings = new ArrayList<>();
  private final List<String> fields;
  private final List<String> figures;

  private StoreResolver(
      StoreDefinition definition, List<Supply> supplies, Optional<Store> before, Place place) {
    this.definition = definition;
    this.before = before;
    this.place = place;
    Set<String> known =
        new LinkedHashSet<>(before.map(store -> store.shape().names()).orElse(List.of()));
    supplies.forEach(supply -> mappings.add(Mapping.of(supply, known)));
    fields =
        known.stream()
            .filter(field -> mappings.stream().anyMatch(m -> m.values().containsKey(field)))
            .toList();
    figures =
        fields.stream().filter(f -> mappings.stream().anyMatch(m -> m.givesFigure(f))).toList();
  }

  /** A store of a new generation. */
  static Store fresh(StoreDefinition definition, List<Supply> supplies, Place place) {
    return new StoreResolver(definition, supplies, Optional.empty(), place).resolve();
  }

  /** The store as close to what it was as the definition allows, in the same generation. */
  static Store continued(
      Store before, StoreDefinition definition, List<Supply> supplies, Place place) {
    return new StoreResolver(definition, supplies, Optional.of(before), place).resolve();
  }

  private Store resolve() {
    List<String> key = key();
    List<String> summed = summed();
    List<Column> columns =
        fields.stream()
            .filter(field -> !isMart() || key.contains(field) || figures.contains(field))
            .map(field -> column(field, summed.contains(field)))
            .toList();
    Shape shape = new Shape(columns, key, figures);
    StoreColumns.check(definition, shape, place);
    Store store =
        new Store(
            before.map(Store::generation).orElseGet(UUID::randomUUID),
            definition,
            shape,
            summed,
            feeds(shape));
    for (int i = 0; i < mappings.size(); i++) {
      new FeedRules(store, store.feeds().get(i), mappings.get(i).supply()).check();
    }
    return store;
  }

  private Column column(String field, boolean summed) {
    Column given = StoreColumns.of(field, mappings);
    Column column =
        summed ? new Column(field, Widening.ofSum(given.type()), given.nullable()) : given;
    return before.map(store -> StoreColumns.continued(column, store.shape())).orElse(column);
  }

  private List<String> key() {
    Place at = place.key("key");
    List<String> key =
        definition.key().isEmpty()
            ? defaultKey()
            : definition.key().stream()
                .map(field -> at.check(() -> Names.resolve("field", field, fields)))
                .distinct()
                .toList();
    for (String field : key) {
      if (figures.contains(field)) {
        throw at.refuse(
            "the figure \"" + field + "\" cannot be in the key of " + definition.title() + ".",
            "Take it out of the key, or out of the source's figures.");
      }
    }
    return before
        .map(store -> store.shape().key())
        .filter(old -> Set.copyOf(old).equals(Set.copyOf(key)))
        .orElse(key);
  }

  private List<String> defaultKey() {
    if (isMart()) {
      return defaultMartKey();
    }
    List<List<String>> keys = mappings.stream().map(Mapping::key).toList();
    boolean agree = keys.stream().map(Set::copyOf).distinct().count() == 1;
    if (agree && !keys.get(0).isEmpty()) {
      return keys.get(0);
    } else if (!definition.activates()) {
      return List.of();
    }
    int keyless = keys.indexOf(List.<String>of());
    throw place.refuse(
        definition.title()
            + " needs a key: "
            + (keyless >= 0
                ? mappings.get(keyless).supply().name() + " gives it none."
                : "those of its feeds differ."),
        "Add key: [...] to the store or its source. Rows with no key can go into a mart, or into"
            + " kind: staging with activate: false.");
  }

  private List<String> defaultMartKey() {
    List<String> others = fields.stream().filter(field -> !figures.contains(field)).toList();
    if (others.isEmpty()) {
      throw place.refuse(
          definition.title() + " has no field to group by.",
          "For a grand total, give its feed a constant: map: {total: {value: all}}");
    }
    // A column that the source gains must not regroup the sums.
    return before
        .filter(old -> old.kind() == StoreKind.MART && old.definition().key().isEmpty())
        .filter(old -> maps(old.definition()).equals(maps(definition)))
        .map(old -> old.shape().key())
        .filter(others::containsAll)
        .orElse(others);
  }

  private static Map<FeedName, Map<String, FieldValue>> maps(StoreDefinition store) {
    return store.from().stream()
        .collect(Collectors.toMap(StoreDefinition.From::feed, StoreDefinition.From::map));
  }

  private List<String> summed() {
    Map<String, Boolean> rules = new HashMap<>();
    definition
        .sumsByFigure()
        .forEach(
            (written, sums) -> {
              Place at = place.key("rules").key(written);
              rules.put(at.check(() -> Names.resolve("figure", written, figures)), sums);
            });
    if (definition.sums() && !isMart() && figures.isEmpty()) {
      throw place
          .key("rule")
          .refuse(
              definition.title() + " has no figure to sum.",
              "Name some in its source: figures: [amount]");
    }
    return figures.stream()
        .filter(figure -> definition.activates() && rules.getOrDefault(figure, definition.sums()))
        .toList();
  }

  private List<Feed> feeds(Shape shape) {
    Set<String> kept = Set.copyOf(shape.names());
    List<Feed> feeds = new ArrayList<>();
    for (Mapping mapping : mappings) {
      Supply supply = mapping.supply();
      Map<String, FieldValue> values =
          new LinkedHashMap<>(Maps.filterKeys(mapping.values(), kept::contains));
      values.replaceAll((field, value) -> spelled(value, field, shape));
      feeds.add(
          new Feed(
              supply.name(),
              supply.generation(),
              supply
                  .place()
                  .key("where")
                  .check(() -> supply.from().where().resolve(supply.shape())),
              Collections.unmodifiableMap(values),
              Optional.of(Selection.ALL),
              supply.from().startsNow()));
    }
    // With no active table, nothing is ever replaced, so no feed can remove another's rows.
    return feeds.size() == 1 || !definition.activates()
        ? List.copyOf(feeds)
        : Shares.divide(feeds, shape);
  }

  private static FieldValue spelled(FieldValue value, String field, Shape shape) {
    return value instanceof FieldValue.Constant constant
        ? new FieldValue.Constant(
            constant
                .value()
                .map(text -> Literals.format(Literals.parse(shape.column(field).type(), text))))
        : value;
  }

  private boolean isMart() {
    return definition.kind() == StoreKind.MART;
  }
}
