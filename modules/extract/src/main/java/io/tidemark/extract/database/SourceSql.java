package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.tidemark.extract.delta.StampField;
import io.tidemark.extract.delta.Stamps;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.List;

/** Writes standard SQL about one relation, under an alias. */
record SourceSql(Dialect dialect, Relation relation, String alias) {
  static final String TRUE = "1 = 1";

  /** What {@link #mark} gives. */
  static final Column MARK = new Column("", ColumnType.INTEGER, true);

  private static final List<String> FALSE_WORDS = List.of("0", "N", "NO", "F", "FALSE");

  SourceSql(Dialect dialect, Relation relation) {
    this(dialect, relation, "s");
  }

  SourceSql as(String other) {
    return new SourceSql(dialect, relation, other);
  }

  static String and(String... predicates) {
    return String.join(" AND ", predicates);
  }

  static String anyOf(List<String> predicates) {
    return predicates.isEmpty()
        ? "1 = 0"
        : predicates.stream().collect(joining(") OR (", "((", "))"));
  }

  /** 1 where the predicate holds, and else 0. */
  static String mark(String predicate) {
    return "CASE WHEN " + predicate + " THEN 1 ELSE 0 END";
  }

  String from() {
    return relation.from() + " " + alias;
  }

  String select(List<Column> columns, String where) {
    return selectValues(values(columns) + sizeGuard(columns), where);
  }

  /** What ends a list of selected values, so that no row past the size limit is sent. */
  String sizeGuard(List<Column> columns) {
    List<String> unbounded =
        columns.stream()
            .filter(column -> RowSize.isUnbounded(column.type()))
            .map(column -> value(column.name()))
            .toList();
    return unbounded.isEmpty()
        ? ""
        : dialect.sizeGuard(unbounded).map(guard -> ", " + guard).orElse("");
  }

  String selectValues(String values, String where) {
    return "SELECT " + values + " FROM " + from() + " WHERE " + where;
  }

  String values(List<Column> columns) {
    return columns.stream().map(column -> value(column.name())).collect(joining(", "));
  }

  /** A column in the type in which it is delivered. */
  String value(String name) {
    return relation
        .column(name)
        .cast()
        .map(type -> "CAST(" + reference(name) + " AS " + type + ")")
        .orElse(reference(name));
  }

  String reference(String name) {
    return alias + "." + dialect.name(relation.column(name).name());
  }

  /** A key column as the source compares it. */
  String comparable(String name) {
    return relation.column(name).foldsCase() ? reference(name) : value(name);
  }

  String literal(String name, String text) {
    return dialect.literal(relation.column(name).type(), text);
  }

  /** The selected rows, by the source's own collations and its order of an enum. */
  String matches(Selection selection) {
    return SelectionSql.render(
        selection,
        (name, simple) -> {
          boolean ownOrder =
              simple instanceof Condition.Range
                  && relation.column(name).type().equals(ColumnType.TEXT);
          return test(name, simple, ownOrder ? reference(name) : comparable(name));
        });
  }

  /** The rows that a store takes a replaced selection to mean. */
  String matchesInStores(Selection selection) {
    return SelectionSql.render(
        selection,
        (name, simple) -> {
          SourceColumn column = relation.column(name);
          String plain = test(name, simple, value(name));
          if (column.type().kind() != ColumnType.Kind.TEXT
              || SelectionSql.hasOnlyDigits(simple)
              || !(column.foldsCase() || simple instanceof Condition.Range)) {
            return plain;
          }
          String exact = test(name, simple, dialect.byCodePoint(value(name), simple));
          // The plain test can use an index.
          return simple instanceof Condition.Equal ? and(plain, exact) : exact;
        });
  }

  /** The rows of a replaced window, with the conditions of {@code select} on other fields. */
  String within(Selection select, Selection window) {
    return and(
        matches(select.only(field -> !window.fields().contains(field))), matchesInStores(window));
  }

  private String test(String name, Condition simple, String column) {
    return SelectionSql.test(simple, column, value -> literal(name, value));
  }

  /** The rows that the source delivers within a further selection. */
  String live(Layout layout, Selection selection) {
    return and(matches(layout.selectAtSource().and(selection)), notFlagged(layout));
  }

  String notFlagged(Layout layout) {
    return layout.flag().map(flag -> SelectionSql.not(isSet(flag))).orElse(TRUE);
  }

  private String isSet(String flag) {
    ColumnType type = relation.column(flag).type();
    if (type.equals(ColumnType.BOOLEAN)) {
      return value(flag) + " = " + literal(flag, "true");
    } else if (type.isNumber()) {
      return value(flag) + " <> 0";
    } else if (type.kind() != ColumnType.Kind.TEXT) {
      return value(flag) + " IS NOT NULL";
    }
    String words = FALSE_WORDS.stream().map(word -> literal(flag, word)).collect(joining(", "));
    return "LENGTH(TRIM(%1$s)) > 0 AND UPPER(TRIM(%1$s)) NOT IN (%2$s)"
        .formatted(value(flag), words);
  }

  /** Rows here and in {@code other} with the same key, NULL being a value like any other. */
  String sameKey(SourceSql other, List<String> key) {
    return key.stream()
        .map(
            name -> {
              String equal = comparable(name) + " = " + other.comparable(name);
              return relation.column(name).column().nullable()
                      && other.relation.column(name).column().nullable()
                  ? "(%s OR %s IS NULL AND %s IS NULL)"
                      .formatted(equal, reference(name), other.reference(name))
                  : equal;
            })
        .collect(joining(" AND "));
  }

  /** The rows whose stamp is {@code floor} or above, and those with none; written for indexes. */
  String fromStamp(Stamps stamps, long floor) {
    if (floor == Track.NONE) {
      return TRUE;
    }
    String rest = "";
    for (StampField field : Lists.reverse(stamps.fields())) {
      String name = field.column().name();
      String unstamped =
          value(name)
              + " IS NULL"
              + field
                  .firstValue()
                  .map(first -> " OR " + value(name) + " < " + literal(name, first))
                  .orElse("");
      rest =
          "(%s OR (%s)%s)"
              .formatted(
                  compare(field, ">=", floor), unstamped, rest.isEmpty() ? "" : " AND " + rest);
    }
    return rest;
  }

  String compare(StampField field, String operator, long stamp) {
    String name = field.column().name();
    return value(name) + " " + operator + " " + literal(name, field.spell(stamp));
  }

  String orderBy(Stamps stamps) {
    String fields = values(stamps.fields().stream().map(StampField::column).toList());
    return " ORDER BY " + (stamps.fields().size() == 1 ? fields : "COALESCE(" + fields + ")");
  }
}
