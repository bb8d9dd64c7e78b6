package io.tidemark.model.selection;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Evaluates a resolved selection in Java, for rows that no database selects. */
public final class SelectionMatcher {
  private SelectionMatcher() {}

  public static Predicate<Row> of(Selection selection, Shape shape) {
    Predicate<Row> all = row -> true;
    for (Map.Entry<String, Condition> entry : selection.conditions().entrySet()) {
      int field = shape.indexOf(entry.getKey());
      ColumnType type = shape.columns().get(field).type();
      ColumnType.Kind kind = type.kind();
      Predicate<Optional<Object>> holds = of(entry.getValue(), type);
      all = all.and(row -> holds.test(Optional.ofNullable(Values.read(kind, row, field))));
    }
    return all;
  }

  /** Tests values in the classes of {@link Values}; an empty one is NULL. */
  public static Predicate<Optional<Object>> of(Condition condition, ColumnType type) {
    if (condition instanceof Condition.Equal equal) {
      return of(new Condition.Range(Optional.of(equal.value()), Optional.of(equal.value())), type);
    } else if (condition instanceof Condition.Range range) {
      return within(range, type);
    } else if (condition instanceof Condition.Like like) {
      return value -> value.isPresent() && like((String) value.get(), like.pattern());
    } else if (condition instanceof Condition.Not not) {
      return of(not.condition(), type).negate();
    } else if (condition instanceof Condition.AnyOf any) {
      List<Predicate<Optional<Object>>> parts =
          any.conditions().stream().map(c -> of(c, type)).toList();
      return value -> parts.stream().anyMatch(part -> part.test(value));
    } else if (condition instanceof Condition.AllOf all) {
      List<Predicate<Optional<Object>>> parts =
          all.conditions().stream().map(c -> of(c, type)).toList();
      return value -> parts.stream().allMatch(part -> part.test(value));
    }
    return Optional::isEmpty;
  }

  private static Predicate<Optional<Object>> within(Condition.Range range, ColumnType type) {
    if (type.kind() == ColumnType.Kind.OTHER) {
      return value -> {
        throw ErrorCode.INVALID.because(
            "a condition on a field of type " + type + " cannot be tested outside the database.",
            "Cast the field to text in a query, or put the condition on another field.");
      };
    }
    UnaryOperator<Object> asStored = asStored(type);
    Optional<Object> from = range.from().map(text -> Literals.parse(type, text)).map(asStored);
    Optional<Object> to = range.to().map(text -> Literals.parse(type, text)).map(asStored);
    return value ->
        value.isPresent()
            && (from.isEmpty() || Literals.compare(asStored.apply(value.get()), from.get()) >= 0)
            && (to.isEmpty() || Literals.compare(asStored.apply(value.get()), to.get()) <= 0);
  }

  private static UnaryOperator<Object> asStored(ColumnType type) {
    if (type.isPadded()) {
      return value -> ColumnType.unpadded((String) value);
    }
    // The real 0.1 is not the double 0.1.
    return type.equals(ColumnType.REAL)
        ? value -> (double) ((Double) value).floatValue()
        : value -> value;
  }

  // Goes back only to the last %, so that no pattern takes more than quadratic time.
  private static boolean like(String text, String pattern) {
    int t = 0;
    int p = 0;
    int afterWildcard = -1;
    int resumeAt = 0;
    while (t < text.length()) {
      int next = p < pattern.length() ? pattern.charAt(p) : -1;
      int literalAt = next == '\\' && p + 1 < pattern.length() ? p + 1 : p;
      if (next == '%') {
        afterWildcard = ++p;
        resumeAt = t;
      } else if (next == '_') {
        p++;
        t = text.offsetByCodePoints(t, 1);
      } else if (next >= 0 && pattern.charAt(literalAt) == text.charAt(t)) {
        p = literalAt + 1;
        t++;
      } else if (afterWildcard >= 0) {
        p = afterWildcard;
        t = ++resumeAt;
      } else {
        return false;
      }
    }
    return pattern.chars().skip(p).allMatch(c -> c == '%');
  }
}
