package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import io.tidemark.extract.delta.Projection;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.selection.SelectionMatcher;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A simple model of a store: keyed after-images overwrite, and all else is added up. */
final class Mirror {
  private final Map<Object, Row> rows = new LinkedHashMap<>();
  private Shape shape;

  /** Each image as its mode's letter and its values. */
  static List<String> images(Packages packages, Content content) {
    List<String> images = new ArrayList<>();
    PackageFormat.read(
        packages,
        content.batch(),
        (mode, row, fault) ->
            images.add(mode.letter() + "|" + spell(content.shape(), content.shape().names(), row)));
    return images;
  }

  void apply(Packages packages, Content content, boolean overwrites) {
    if (shape != null) {
      Projection widen = new Projection(shape.columns(), content.shape().columns());
      rows.replaceAll((key, row) -> widen.apply(row).copy());
    }
    shape = content.shape();
    Map<Object, Row> before = new HashMap<>(content.replaces().isPresent() ? rows : Map.of());
    content
        .replaces()
        .ifPresent(selection -> rows.values().removeIf(SelectionMatcher.of(selection, shape)));
    Set<Object> keys = new HashSet<>();
    PackageFormat.read(
        packages,
        content.batch(),
        (mode, row, fault) -> {
          Object key = overwrites ? spell(shape, shape.key(), row) : new Object();
          if (content.keys() != Content.Keys.REPEATED && !keys.add(key)) {
            throw new AssertionError("key " + key + " comes twice");
          }
          switch (mode) {
            case DELETE -> rows.remove(key);
            case BEFORE ->
                rows.compute(
                    key, (same, now) -> overwrites ? before.getOrDefault(key, now) : row.copy());
            default -> rows.put(key, row.copy());
          }
        });
  }

  long sum() {
    return rows("amount").stream()
        .filter(text -> !text.isEmpty())
        .mapToLong(text -> new BigDecimal(text).longValueExact())
        .sum();
  }

  List<String> rows(String... fields) {
    return rows.values().stream().map(row -> spell(shape, List.of(fields), row)).sorted().toList();
  }

  private static String spell(Shape shape, List<String> fields, Row row) {
    return fields.stream()
        .map(name -> Values.read(shape.column(name).type().kind(), row, shape.indexOf(name)))
        .map(value -> value == null ? "" : Literals.format(value))
        .collect(joining("|"));
  }
}
