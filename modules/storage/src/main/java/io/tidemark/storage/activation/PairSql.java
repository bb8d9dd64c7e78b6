package io.tidemark.storage.activation;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.selection.Selection;
import io.tidemark.model.selection.SelectionSql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The common table expressions that pair images with a table's rows. They end in {@code pair}, each
 * request's true differences, and {@code outcome}, what is to be written. Both have {@code step},
 * {@code tid} (where the row lies now) and the columns of {@link Transition}.
 */
final class PairSql {
  private final Plan plan;
  private final Layout layout;
  private final Transition fromTable;

  PairSql(Plan plan) {
    this.plan = plan;
    layout = plan.layout();
    fromTable = new Transition(plan, "(o.ctid IS NOT NULL)", PairSql::stored);
  }

  String with() {
    return "WITH RECURSIVE image AS NOT MATERIALIZED (%s),\nnet AS (%s),\n%s"
        .formatted(
            plan.images(),
            new NetSql(plan).query(),
            plan.is(Plan.Trait.MERGED) ? ofSeveralRequests() : ofOneRequest());
  }

  private String ofOneRequest() {
    List<String> branches = new ArrayList<>(lookUps("net", "n.step"));
    plan.replaced().ifPresent(rows -> branches.addAll(removals(rows)));
    return """
        pair AS MATERIALIZED (SELECT * FROM (%s) AS candidate WHERE %s),
        outcome AS NOT MATERIALIZED (SELECT * FROM pair)"""
        .formatted(String.join("\nUNION ALL ", branches), Transition.changed(plan));
  }

  // Each key walks through its requests, so all are logged exactly and the row is written once.
  private String ofSeveralRequests() {
    String key = layout.shape().key().stream().map(layout::alias).collect(joining(", "));
    String place = "n.step, n.chain, n.turn, n.turns";
    return """
        turn AS MATERIALIZED (
          SELECT *, dense_rank() OVER (ORDER BY %1$s) AS chain, count(*) OVER (PARTITION BY %1$s) AS turns,
                 row_number() OVER (PARTITION BY %1$s ORDER BY step) AS turn
          FROM net),
        walk AS (
          SELECT * FROM (%2$s) AS first_turn
          UNION ALL
          SELECT %3$s, o.tid, %4$s
          FROM walk AS o JOIN turn AS n ON n.chain = o.chain AND n.turn = o.turn + 1
          WHERE o.turn < o.turns),
        pair AS (SELECT * FROM walk WHERE %5$s),
        outcome AS (SELECT * FROM walk WHERE turn = turns AND (turn > 1 OR %5$s))"""
        .formatted(
            key,
            String.join("\nUNION ALL ", lookUps("(SELECT * FROM turn WHERE turn = 1)", place)),
            place,
            new Transition(plan, "o.has", column -> "o." + layout.alias(column)).columns(),
            Transition.changed(plan));
  }

  private List<String> lookUps(String images, String place) {
    // The limit keeps the planner from turning index look-ups into a scan of the table.
    return branches()
        .map(
            withNull ->
                """
                SELECT %s, o.ctid AS tid, %s
                FROM %s AS n LEFT JOIN LATERAL (SELECT o.ctid, o.* FROM %s AS o WHERE %s %s) AS o ON true
                WHERE %s"""
                    .formatted(
                        place,
                        fromTable.columns(),
                        images,
                        layout.sql(),
                        sameKey(withNull)
                            + (withNull ? " AND " + layout.keyHasNull(PairSql::stored) : ""),
                        plan.scans() ? "" : "LIMIT 1",
                        inBranch(withNull, this::imaged)))
        .toList();
  }

  private List<String> removals(Selection replaced) {
    return branches()
        .map(
            withNull ->
                """
                SELECT NULL, o.ctid, %s FROM %s AS o
                WHERE %s AND %s AND NOT EXISTS (SELECT FROM %s AS n WHERE n.op IS NOT NULL AND %s AND %s)"""
                    .formatted(
                        fromTable.removal(),
                        layout.sql(),
                        SelectionSql.forStore(replaced, PairSql::stored),
                        inBranch(withNull, PairSql::stored),
                        plan.is(Plan.Trait.GROUPED) ? "net" : "image",
                        inBranch(withNull, this::imaged),
                        sameKey(withNull)))
        .toList();
  }

  // Keys with a NULL in them are joined apart, so that all others use plain equality.
  private Stream<Boolean> branches() {
    return layout.nullableKey().isEmpty() ? Stream.of(false) : Stream.of(false, true);
  }

  private String inBranch(boolean withNull, UnaryOperator<String> column) {
    return layout.nullableKey().isEmpty()
        ? "true"
        : (withNull ? "" : "NOT ") + layout.keyHasNull(column);
  }

  private String sameKey(boolean withNull) {
    // Within an array, an empty array and a NULL one look alike.
    String equal =
        withNull ? "ARRAY[%1$s] = ARRAY[%2$s] AND (%1$s IS NULL) = (%2$s IS NULL)" : "%s = %s";
    return layout.shape().key().stream()
        .map(column -> " AND " + equal.formatted(stored(column), imaged(column)))
        .collect(joining("", "true", ""));
  }

  private static String stored(String column) {
    return "o." + PostgresSql.name(column);
  }

  private String imaged(String column) {
    return "n." + layout.alias(column);
  }
}
