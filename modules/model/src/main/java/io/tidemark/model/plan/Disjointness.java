package io.tidemark.model.plan;

import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionMatcher;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Proves that no value meets two resolved conditions. Where it cannot tell, the answer is no. */
public final class Disjointness {
  // Collations agree on the order of digits and of letters in one case, and on little else.
  private static final List<Pattern> ORDERED_ALIKE =
      List.of(Pattern.compile("[0-9A-Z]*"), Pattern.compile("[0-9a-z]*"));

  private final ColumnType type;

  private Disjointness(ColumnType type) {
    this.type = type;
  }

  /** Whether the conditions on any one field keep two selections apart. */
  public static boolean proves(Selection a, Selection b, Function<String, ColumnType> typeOf) {
    return a.conditions().entrySet().stream()
        .anyMatch(
            ours -> {
              Condition theirs = b.conditions().get(ours.getKey());
              return theirs != null && proves(ours.getValue(), theirs, typeOf.apply(ours.getKey()));
            });
  }

  public static boolean proves(Condition a, Condition b, ColumnType type) {
    List<Condition> leaves = Stream.of(a, b).flatMap(Disjointness::leaves).toList();
    List<String> values = leaves.stream().flatMap(Disjointness::values).toList();
    boolean comparable =
        switch (type.kind()) {
          case OTHER -> values.isEmpty();
          case TEXT ->
              values.stream().noneMatch(value -> value.endsWith(" "))
                  && (leaves.stream().noneMatch(Condition.Range.class::isInstance)
                      || areOrderedAlike(values));
          default -> true;
        };
    return comparable && new Disjointness(type).disjoint(a, b);
  }

  private static boolean areOrderedAlike(List<String> values) {
    // Codes of one pattern, such as 2026-01, have their separators in the same places.
    return values.stream().map(value -> value.replaceAll("\\d", "0")).distinct().count() == 1
        || ORDERED_ALIKE.stream().anyMatch(set -> values.stream().allMatch(set.asMatchPredicate()));
  }

  private boolean disjoint(Condition a, Condition b) {
    Optional<Stream<Optional<Object>>> points = points(a);
    if (points.isPresent()) {
      return points.get().noneMatch(SelectionMatcher.of(b, type));
    } else if (points(b).isPresent()) {
      return disjoint(b, a);
    } else if (a instanceof Condition.AnyOf any) {
      return any.conditions().stream().allMatch(part -> disjoint(part, b));
    } else if (b instanceof Condition.AnyOf) {
      return disjoint(b, a);
    } else if (a instanceof Condition.Range left && b instanceof Condition.Range right) {
      return isBelow(left.to(), right.from()) || isBelow(right.to(), left.from());
    } else if (a instanceof Condition.Like left && b instanceof Condition.Like right) {
      return !prefix(left).startsWith(prefix(right)) && !prefix(right).startsWith(prefix(left));
    }
    return excludes(a, b) || excludes(b, a);
  }

  private boolean excludes(Condition a, Condition b) {
    if (a instanceof Condition.AllOf all) {
      return all.conditions().stream().anyMatch(part -> disjoint(part, b));
    }
    return a instanceof Condition.Not not && covers(not.condition(), b);
  }

  private boolean covers(Condition outer, Condition inner) {
    Optional<Stream<Optional<Object>>> points = points(inner);
    if (outer.equals(inner)) {
      return true;
    } else if (points.isPresent()) {
      return points.get().allMatch(SelectionMatcher.of(outer, type));
    } else if (outer instanceof Condition.AnyOf any) {
      return any.conditions().stream().anyMatch(part -> covers(part, inner));
    }
    return outer instanceof Condition.Range wide
        && inner instanceof Condition.Range narrow
        && (wide.from().isEmpty()
            || (narrow.from().isPresent() && !isBelow(narrow.from(), wide.from())))
        && (wide.to().isEmpty() || (narrow.to().isPresent() && !isBelow(wide.to(), narrow.to())));
  }

  /** The values of a condition that only lists some. */
  private Optional<Stream<Optional<Object>>> points(Condition condition) {
    List<Condition> parts =
        condition instanceof Condition.AnyOf any ? any.conditions() : List.of(condition);
    return parts.stream().allMatch(c -> c instanceof Condition.Equal || c instanceof Condition.Null)
        ? Optional.of(
            parts.stream().map(part -> values(part).findAny().map(v -> Literals.parse(type, v))))
        : Optional.empty();
  }

  private boolean isBelow(Optional<String> low, Optional<String> high) {
    return low.isPresent()
        && high.isPresent()
        && Literals.compare(Literals.parse(type, low.get()), Literals.parse(type, high.get())) < 0;
  }

  private static String prefix(Condition.Like like) {
    return like.pattern().replaceFirst("(?s)[%_\\\\].*", "");
  }

  private static Stream<Condition> leaves(Condition condition) {
    if (condition instanceof Condition.Not not) {
      return leaves(not.condition());
    } else if (condition instanceof Condition.AnyOf any) {
      return any.conditions().stream().flatMap(Disjointness::leaves);
    } else if (condition instanceof Condition.AllOf all) {
      return all.conditions().stream().flatMap(Disjointness::leaves);
    }
    return Stream.of(condition);
  }

  private static Stream<String> values(Condition leaf) {
    if (leaf instanceof Condition.Range range) {
      return Stream.concat(range.from().stream(), range.to().stream());
    }
    return leaf instanceof Condition.Equal equal ? Stream.of(equal.value()) : Stream.empty();
  }
}
