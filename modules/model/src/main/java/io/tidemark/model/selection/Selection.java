package io.tidemark.model.selection;

import com.google.common.collect.Maps;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.Shape;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The rows for which the condition on every named field holds. */
public record Selection(Map<String, Condition> conditions) {
  public static final Selection ALL = new Selection(Map.of());

  public Selection {
    conditions = Collections.unmodifiableMap(new LinkedHashMap<>(conditions));
  }

  public boolean isAll() {
    return conditions.isEmpty();
  }

  public Set<String> fields() {
    return conditions.keySet();
  }

  public Selection and(Selection other) {
    Map<String, Condition> both = new LinkedHashMap<>(conditions);
    other.conditions.forEach(
        (field, condition) ->
            both.merge(
                field, condition, (a, b) -> a.equals(b) ? a : new Condition.AllOf(List.of(a, b))));
    return new Selection(both);
  }

  /** The conditions on the fields that pass the test. */
  public Selection only(Predicate<String> field) {
    return new Selection(Maps.filterKeys(conditions, field::test));
  }

  /** With each field named as in {@code shape} and each value checked and in its one spelling. */
  public Selection resolve(Shape shape) {
    Selection resolved = ALL;
    for (Map.Entry<String, Condition> entry : conditions.entrySet()) {
      Column column = shape.column(Names.resolve("field", entry.getKey(), shape.names()));
      resolved =
          resolved.and(new Selection(Map.of(column.name(), resolve(entry.getValue(), column))));
    }
    return resolved;
  }

  private static Condition resolve(Condition condition, Column column) {
    UnaryOperator<String> spell = text -> Literals.format(Literals.parse(column.type(), text));
    if (condition instanceof Condition.Equal equal) {
      return new Condition.Equal(spell.apply(equal.value()));
    } else if (condition instanceof Condition.Range range) {
      return new Condition.Range(range.from().map(spell), range.to().map(spell));
    } else if (condition instanceof Condition.Not not) {
      return new Condition.Not(resolve(not.condition(), column));
    } else if (condition instanceof Condition.AnyOf any) {
      return new Condition.AnyOf(any.conditions().stream().map(c -> resolve(c, column)).toList());
    } else if (condition instanceof Condition.AllOf all) {
      return new Condition.AllOf(all.conditions().stream().map(c -> resolve(c, column)).toList());
    } else if (condition instanceof Condition.Like
        && column.type().kind() != ColumnType.Kind.TEXT) {
      throw ErrorCode.INVALID.because(
          "\"like\" needs text, and field \"" + column.name() + "\" is " + column.type() + ".",
          "Use a value or {from, to}.");
    }
    return condition;
  }

  @Override
  public String toString() {
    return isAll()
        ? "all rows"
        : SelectionSql.render(
            this, (field, simple) -> SelectionSql.test(simple, field, value -> "'" + value + "'"));
  }
}
