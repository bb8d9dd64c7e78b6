package io.tidemark.model.selection;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.PostgresSql;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a selection as standard SQL. */
public final class SelectionSql {
  private static final Pattern DIGITS = Pattern.compile("\\d[\\d-]*");

  /** Gives the SQL of a condition that holds no other conditions. */
  public interface Test {
    String of(String field, Condition simple);
  }

  private SelectionSql() {}

  /** A predicate that is true for the selected rows, and false or NULL for the others. */
  public static String render(Selection selection, Test test) {
    if (selection.isAll()) {
      return "1 = 1";
    }
    return selection.conditions().entrySet().stream()
        .map(entry -> render(entry.getKey(), entry.getValue(), test))
        .collect(joining(" AND "));
  }

  /**
   * The same for a store. Text is ordered by code point, as {@link SelectionMatcher} has it,
   * whatever the database's collation.
   *
   * @param column gives the SQL of a field
   */
  public static String forStore(Selection selection, UnaryOperator<String> column) {
    return render(
        selection,
        (field, simple) -> {
          // PostgreSQL drops the collation of a constant that turns out not to be text.
          String collation =
              simple instanceof Condition.Range && !hasOnlyDigits(simple) ? " COLLATE \"C\"" : "";
          return test(simple, column.apply(field), value -> PostgresSql.literal(value) + collation);
        });
  }

  /**
   * The SQL of a condition that holds no others.
   *
   * @param literal gives the SQL of a value, escaped
   */
  public static String test(Condition simple, String column, UnaryOperator<String> literal) {
    if (simple instanceof Condition.Equal equal) {
      return column + " = " + literal.apply(equal.value());
    } else if (simple instanceof Condition.Range range) {
      return Stream.concat(
              range.from().map(from -> column + " >= " + literal.apply(from)).stream(),
              range.to().map(to -> column + " <= " + literal.apply(to)).stream())
          .collect(joining(" AND "));
    } else if (simple instanceof Condition.Like like) {
      return column + " LIKE " + literal.apply(like.pattern()) + " ESCAPE " + literal.apply("\\");
    }
    return column + " IS NULL";
  }

  /**
   * Whether it names only periods such as 2026-01, which all collations order alike. Such a test
   * keeps its collation, and so its index, though a value with other signs may then lie elsewhere.
   */
  public static boolean hasOnlyDigits(Condition simple) {
    if (simple instanceof Condition.Range range) {
      return Stream.of(range.from(), range.to())
          .allMatch(end -> end.filter(DIGITS.asMatchPredicate()).isPresent());
    }
    return simple instanceof Condition.Equal equal && DIGITS.matcher(equal.value()).matches();
  }

  /** True where {@code predicate} is false or NULL. */
  public static String not(String predicate) {
    return "CASE WHEN " + predicate + " THEN 1 ELSE 0 END = 0";
  }

  private static String render(String field, Condition condition, Test test) {
    if (condition instanceof Condition.Not not) {
      return not(render(field, not.condition(), test));
    } else if (condition instanceof Condition.AnyOf any) {
      return any.conditions().stream()
          .map(c -> render(field, c, test))
          .collect(joining(" OR ", "(", ")"));
    } else if (condition instanceof Condition.AllOf all) {
      return all.conditions().stream().map(c -> render(field, c, test)).collect(joining(" AND "));
    }
    return test.of(field, condition);
  }
}
