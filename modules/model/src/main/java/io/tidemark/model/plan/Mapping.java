package io.tidemark.model.plan;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.tidemark.model.configuration.Place;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one feed puts into which store field.
 *
 * @param values by store field, in the feed's order, with the fields that only the map adds last
 */
record Mapping(Supply supply, Map<String, FieldValue> values) {
  /**
   * Applies the feed's {@code map}, which renames the fields that it names and leaves the others.
   *
   * @param known the store's fields so far, whose spelling wins; this feed's new ones are added
   */
  static Mapping of(Supply supply, Set<String> known) {
    Map<String, FieldValue> values = spelledAs(known, mapped(supply));
    known.addAll(values.keySet());
    return new Mapping(supply, values);
  }

  private static Map<String, FieldValue> mapped(Supply supply) {
    List<String> fields = supply.shape().names();
    Map<String, FieldValue> map = new LinkedHashMap<>(supply.from().map());
    map.replaceAll((target, value) -> resolve(supply, target, value));
    Set<String> shadowed = new HashSet<>();
    map.keySet().forEach(target -> Names.match(target, fields).ifPresent(shadowed::add));

    Map<String, FieldValue> values = new LinkedHashMap<>();
    for (String field : fields) {
      FieldValue value = new FieldValue.Field(field);
      if (map.containsValue(value)) {
        values.putAll(Maps.filterValues(map, value::equals));
      } else if (!shadowed.contains(field)) {
        values.put(field, value);
      }
    }
    map.forEach(values::putIfAbsent);
    return values;
  }

  /** A field that differs from a known one only in case takes its name, unless another has it. */
  private static Map<String, FieldValue> spelledAs(
      Set<String> known, Map<String, FieldValue> values) {
    Set<String> free = new LinkedHashSet<>(Sets.difference(known, values.keySet()));
    Map<String, FieldValue> respelled = new LinkedHashMap<>();
    values.forEach(
        (field, value) -> {
          String name = known.contains(field) ? field : Names.match(field, free).orElse(field);
          free.remove(name);
          respelled.put(name, value);
        });
    return respelled;
  }

  /** The feed's column that fills a store field. */
  Optional<Column> origin(String field) {
    return values.get(field) instanceof FieldValue.Field from
        ? supply.shape().find(from.name())
        : Optional.empty();
  }

  /** The feed's column that a constant stands in for. */
  Optional<Column> shadowed(String field) {
    return values.get(field) instanceof FieldValue.Constant
        ? Names.match(field, supply.shape().names()).map(supply.shape()::column)
        : Optional.empty();
  }

  Optional<String> constant(String field) {
    return values.get(field) instanceof FieldValue.Constant constant
        ? constant.value()
        : Optional.empty();
  }

  boolean givesFigure(String field) {
    return values.get(field) instanceof FieldValue.Field from
        && supply.shape().figures().contains(from.name());
  }

  /** The feed's key in the store's names. Empty if it has none, or the map hides a part of it. */
  List<String> key() {
    List<String> key = new ArrayList<>();
    for (String part : supply.shape().key()) {
      Optional<String> target =
          values.entrySet().stream()
              .filter(entry -> entry.getValue().equals(new FieldValue.Field(part)))
              .map(Map.Entry::getKey)
              .findFirst();
      if (target.isEmpty()) {
        return List.of();
      }
      key.add(target.get());
    }
    return key;
  }

  private static FieldValue resolve(Supply supply, String target, FieldValue value) {
    if (value instanceof FieldValue.Field field) {
      Place place = supply.place().key("map").key(target);
      return new FieldValue.Field(
          Names.match(field.name(), supply.shape().names())
              .orElseThrow(
                  () ->
                      place.refuse(
                          supply.name() + " has no field \"" + field.name() + "\".",
                          Names.suggestion(field.name(), supply.shape().names())
                              + " A constant is written {value: ...}.")));
    }
    return value;
  }
}
