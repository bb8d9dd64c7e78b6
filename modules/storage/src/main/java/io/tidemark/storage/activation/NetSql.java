package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;

/**
 * The query that reduces {@code image} to one row for each key and request. It gives {@code step},
 * the filled columns, the deciding {@code op}, {@code wiped} (an image deleted the key) and {@code
 * claimed} (another had written it before that).
 */
final class NetSql {
  private static final String EFFECTIVE = "image WHERE op IN ('u', 'x', 'd')";

  private final Plan plan;
  private final String group;

  NetSql(Plan plan) {
    this.plan = plan;
    Layout layout = plan.layout();
    group =
        Stream.concat(layout.shape().key().stream().map(layout::alias), Stream.of("step"))
            .collect(joining(", "));
  }

  String query() {
    if (plan.is(Plan.Trait.GROUPED)) {
      return "SELECT step, 'u' AS op, false AS wiped, false AS claimed, %s FROM %s GROUP BY %s"
          .formatted(columns("sum(%s)"), EFFECTIVE, group);
    }
    String single = "step, op, op = 'd' AS wiped, false AS claimed, %s FROM %s";
    single = single.formatted(columns("CASE WHEN op <> 'd' THEN %s END"), EFFECTIVE);
    if (plan.is(Plan.Trait.UNIQUE) || plan.is(Plan.Trait.NETTED)) {
      return "SELECT " + single;
    }
    if (lastImageDecides()) {
      return "SELECT DISTINCT ON (%s) %s ORDER BY %s, seq DESC".formatted(group, single, group);
    }
    return """
        SELECT DISTINCT ON (%1$s) step, op, cut IS NOT NULL AS wiped, (opened < cut) IS TRUE AS claimed, %2$s
        FROM (SELECT *, max(seq) FILTER (WHERE op = 'd') OVER same AS cut,
                        min(seq) FILTER (WHERE op <> 'd') OVER same AS opened
              FROM %3$s WINDOW same AS (PARTITION BY %1$s)) AS marked
        WHERE cut IS NULL OR seq >= cut
        WINDOW same AS (PARTITION BY %1$s)
        ORDER BY %1$s, op = 'u' DESC, op = 'x' DESC, CASE op WHEN 'u' THEN -seq ELSE seq END"""
        .formatted(group, columns("sum(%s) FILTER (WHERE op <> 'd') OVER same"), EFFECTIVE);
  }

  /** Whether {@link #query} sorts the images several times. */
  boolean isCostly() {
    return !plan.is(Plan.Trait.GROUPED) && !plan.is(Plan.Trait.UNIQUE) && !lastImageDecides();
  }

  /** Where no image deletes: one image for each key and request, found by hashing. */
  String totals() {
    return """
        WITH image AS NOT MATERIALIZED (%s)
        SELECT step, seq, op, %s
        FROM (SELECT coalesce(max(seq) FILTER (WHERE op = 'u'), min(seq)) AS seq %s
              FROM %s GROUP BY %s) AS total
        JOIN image USING (seq)"""
        .formatted(
            plan.images(),
            columns("total.%s"),
            plan.summed().stream()
                .map(plan.layout()::alias)
                .map(", sum(%1$s) AS %1$s"::formatted)
                .collect(joining()),
            EFFECTIVE,
            group);
  }

  private boolean lastImageDecides() {
    return plan.summed().isEmpty()
        && plan.deletable().isAll()
        && plan.filled().size() == plan.layout().shape().columns().size();
  }

  private String columns(String sum) {
    return plan.filled().stream()
        .map(
            column -> {
              String alias = plan.layout().alias(column);
              return plan.summed().contains(column) ? sum.formatted(alias) + " AS " + alias : alias;
            })
        .collect(joining(", "));
  }
}
