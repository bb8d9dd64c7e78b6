package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The SQL that takes a key from its old row {@code o} to its new one, given its net image {@code
 * n}.
 *
 * @param had whether there is an old row
 * @param old gives a column of the old row
 */
record Transition(Plan plan, String had, UnaryOperator<String> old) {
  /** Gives {@code had}, {@code has}, and each column as {@code old_<alias>} and {@code <alias>}. */
  String columns() {
    return "%s AS had, %s AS has, %s".formatted(had, has(), values(this::value));
  }

  /** The same columns, for an old row that goes. */
  String removal() {
    return "true, false, " + values(column -> "NULL");
  }

  /** Whether the row that {@link #columns} describes is a true difference. */
  static String changed(Plan plan) {
    Layout layout = plan.layout();
    List<String> same = new ArrayList<>();
    List<String> overwritten = new ArrayList<>();
    for (String column : layout.shape().names()) {
      String alias = layout.alias(column);
      if (plan.summed().contains(column)) {
        same.add("old_%1$s IS NOT DISTINCT FROM %1$s".formatted(alias));
      } else if (!plan.is(Plan.Trait.GROUPED)) {
        overwritten.add(alias);
      }
    }
    // By image, since some types have no equality, and others hide differences such as 1.0 and
    // 1.00.
    same.add(
        "record_image_eq(ROW(%s), ROW(%s))"
            .formatted(
                overwritten.stream().map(alias -> "old_" + alias).collect(joining(", ")),
                String.join(", ", overwritten)));
    return "CASE WHEN had AND has THEN NOT (%s) ELSE had OR has END"
        .formatted(String.join(" AND ", same));
  }

  private String values(UnaryOperator<String> value) {
    Layout layout = plan.layout();
    return layout.shape().names().stream()
        .map(
            c ->
                "%1$s AS old_%3$s, %2$s AS %3$s"
                    .formatted(
                        layout.cast(old.apply(c), c),
                        layout.cast(value.apply(c), c),
                        layout.alias(c)))
        .collect(joining(", "));
  }

  private String has() {
    if (plan.is(Plan.Trait.FILLS_ONLY)) {
      return had;
    }
    if (plan.is(Plan.Trait.GROUPED)) {
      return anySum();
    }
    return plan.is(Plan.Trait.SHARED)
        ? "(n.op = 'u' OR " + anySum() + ")"
        : "(n.op <> 'd' OR " + survives() + ")";
  }

  private String anySum() {
    return plan.summed().stream().map(c -> value(c) + " <> 0").collect(joining(" OR ", "(", ")"));
  }

  private String value(String column) {
    String image = "n." + plan.layout().alias(column);
    if (!plan.filled().contains(column)) {
      return "CASE WHEN %s THEN %s END".formatted(survives(), old.apply(column));
    }
    if (plan.summed().contains(column)) {
      String restarts =
          plan.is(Plan.Trait.FILLS_ONLY) || setsWholeRows()
              ? "true"
              : plan.replaced().map(rows -> Predicates.of(rows, old)).orElse("false");
      return "(coalesce(CASE WHEN %s AND NOT %s THEN %s END, 0) + coalesce(%s, 0))"
          .formatted(survives(), restarts, old.apply(column), image);
    }
    if (plan.is(Plan.Trait.GROUPED) || (plan.summed().isEmpty() && plan.deletable().isAll())) {
      return image;
    }
    return "CASE WHEN n.op <> 'u' AND %s THEN %s ELSE %s END"
        .formatted(survives(), old.apply(column), image);
  }

  // A replacement brings each key's whole state, wherever the key's row lay before.
  private boolean setsWholeRows() {
    return plan.replaced().isPresent() && plan.is(Plan.Trait.UNIQUE);
  }

  private String survives() {
    return "(%s AND NOT (n.wiped AND (n.claimed OR %s)))"
        .formatted(had, Predicates.of(plan.deletable(), old));
  }
}
