package io.tidemark.model.selection;

import static java.util.stream.Collectors.joining;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Writes a selection as standard SQL. */
public final class SelectionSql {
  private SelectionSql() {}

  /**
   * A predicate that is true for the selected rows, and false or NULL for the others.
   *
   * @param column gives the SQL of a field
   * @param literal gives the SQL of a field's value, escaped
   */
  public static String render(
      Selection selection, UnaryOperator<String> column, BinaryOperator<String> literal) {
    if (selection.isAll()) {
      return "1 = 1";
    }
    return selection.conditions().entrySet().stream()
        .map(
            entry ->
                render(
                    entry.getValue(),
                    column.apply(entry.getKey()),
                    value -> literal.apply(entry.getKey(), value)))
        .collect(joining(" AND "));
  }

  /** True where {@code predicate} is false or NULL. */
  public static String not(String predicate) {
    return "CASE WHEN " + predicate + " THEN 1 ELSE 0 END = 0";
  }

  private static String render(Condition condition, String column, UnaryOperator<String> literal) {
    if (condition instanceof Condition.Equal equal) {
      return column + " = " + literal.apply(equal.value());
    } else if (condition instanceof Condition.Range range) {
      return Stream.concat(
              range.from().map(from -> column + " >= " + literal.apply(from)).stream(),
              range.to().map(to -> column + " <= " + literal.apply(to)).stream())
          .collect(joining(" AND "));
    } else if (condition instanceof Condition.Like like) {
      return column + " LIKE " + literal.apply(like.pattern()) + " ESCAPE " + literal.apply("\\");
    } else if (condition instanceof Condition.Not not) {
      return not(render(not.condition(), column, literal));
    } else if (condition instanceof Condition.AnyOf any) {
      return any.conditions().stream()
          .map(c -> render(c, column, literal))
          .collect(joining(" OR ", "(", ")"));
    } else if (condition instanceof Condition.AllOf all) {
      return all.conditions().stream()
          .map(c -> render(c, column, literal))
          .collect(joining(" AND "));
    }
    return column + " IS NULL";
  }
}
