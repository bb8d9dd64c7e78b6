package io.tidemark.storage.store;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.catalog.Store;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Activation;
import io.tidemark.storage.activation.Layout;
import io.tidemark.storage.activation.Plan;
import io.tidemark.storage.activation.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The rows that feeds which are not kept apart give a store together, in a temporary table. */
final class Expectation {
  /** Plans what an opening does to a table that has nothing of its feed. */
  interface Planning {
    Plan of(Layout layout, Delivery opening) throws SQLException;
  }

  private final Session session;
  private final Store store;
  private final Layout actual;
  private final Planning planning;

  Expectation(Session session, Store store, Layout actual, Planning planning) {
    this.session = session;
    this.store = store;
    this.actual = actual;
    this.planning = planning;
  }

  /** The plan that would make the store's rows the expected ones. */
  Plan of(List<Delivery> openings) throws SQLException {
    Layout expected = build("expected", openings);
    // Where feeds overwrite each other, the store is right whichever of them came last.
    for (int turn = 1; overwriteEachOther() && turn < openings.size(); turn++) {
      List<Delivery> order = new ArrayList<>(openings);
      Collections.rotate(order, turn);
      Layout other = build("expected_" + turn, order);
      String row = image(actual.shape().names());
      adopt(expected, other, "%s IN (SELECT %s FROM %s)".formatted(row, row, actual.sql()));
    }
    return Plan.copying(actual, expected, "true", store.summed(), Optional.of(Selection.ALL));
  }

  private Layout build(String name, List<Delivery> openings) throws SQLException {
    Layout table = actual.temporaryCopy(session, name, "false");
    List<String> key = actual.shape().key();
    String spared = "pg_temp." + name + "_spared";
    session.execute("CREATE TEMPORARY TABLE " + spared + " (key bytea) ON COMMIT DROP");
    for (Delivery opening : openings) {
      Plan plan = planning.of(table, opening);
      new Activation(session, plan).run();
      session.execute(
          "INSERT INTO %s SELECT record_send(ROW(%s)) FROM (%s) AS image WHERE op = 'k'"
              .formatted(
                  spared, key.stream().map(table::alias).collect(joining(", ")), plan.images()));
    }
    // Rows that are held back or in quarantine are right as the store has them.
    if (!session.texts("SELECT 1 FROM " + spared + " LIMIT 1").isEmpty()) {
      String isSpared = "%s IN (SELECT key FROM %s)".formatted(image(key), spared);
      session.execute("DELETE FROM %s WHERE %s".formatted(table.sql(), isSpared));
      adopt(table, actual, isSpared);
    }
    return table;
  }

  private void adopt(Layout into, Layout from, String where) throws SQLException {
    new Activation(session, Plan.copying(into, from, where, List.of(), Optional.empty())).run();
  }

  private boolean overwriteEachOther() {
    return store.shape().names().stream()
        .filter(column -> !store.shape().key().contains(column) && !store.summed().contains(column))
        .anyMatch(
            column ->
                store.feeds().stream().filter(feed -> feed.values().containsKey(column)).count()
                    > 1);
  }

  private String image(List<String> columns) {
    return columns.stream()
        .map(
            column ->
                store.summed().contains(column)
                    ? "trim_scale(CAST(" + PostgresSql.name(column) + " AS numeric))"
                    : PostgresSql.name(column))
        .collect(joining(", ", "record_send(ROW(", "))"));
  }
}
