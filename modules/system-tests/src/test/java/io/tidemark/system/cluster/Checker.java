package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.testing.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Holds the stores and subscribers to the promises: whole requests, once, in order, and soon. */
final class Checker {
  private static final String BY_BRANCH =
      "SELECT branch, sum(amount), sum(moves) FROM %s GROUP BY branch ORDER BY branch";
  private static final String ROWS = "SELECT id, branch, amount, moves FROM %s ORDER BY id";

  private final Site site;
  private final Workload load;
  private final AtomicLong looks = new AtomicLong();

  Checker(Site site, Workload load) {
    this.site = site;
    this.load = load;
    load.crew.repeat("checker", 150, this::look);
  }

  /** How often the stores were looked at while they changed. */
  long looks() {
    return looks.get();
  }

  /** Waits until work that starts from now on has come through every path. */
  void awaitProgress() {
    long moves = number(site.source, "SELECT sum(moves) FROM account") + 1;
    int applies = load.applies();
    Map<String, Long> pushes =
        load.pushers.stream()
            .collect(Collectors.toMap(Pusher::source, pusher -> pusher.acknowledged() + 1));
    pushes.forEach(
        (source, push) -> {
          String latest = "SELECT max(number) FROM ods.%s WHERE pusher = '" + source + "'";
          until(
              "pushes to " + source + " reach both stores",
              () ->
                  number(site.own, latest.formatted("latest")) >= push
                      && number(site.far, latest.formatted("pushes")) >= push);
        });
    until(
        "the schedule brings new rows to the mart",
        () -> number(site.far, "SELECT sum(moves) FROM ods.branches") >= moves);
    until("the store's subscriber moves on", () -> load.ofStore.sum() >= moves);
    until(
        "the source's subscriber moves on",
        () -> load.ofSource.sum() >= pushes.get("a") * Pusher.ROWS);
    until("the catalog can be changed", () -> load.applies() > applies);
  }

  /** Ends the writing, and waits until every sum is exactly what was acknowledged. */
  void awaitExactSums() {
    until("the writers and pushers have finished", load::finish);
    List<String> pushed =
        load.pushers.stream()
            .map(pusher -> pusher.source() + "|" + pusher.acknowledged() * Pusher.ROWS)
            .toList();
    String byPusher = "SELECT pusher, sum(amount) FROM ods.%s GROUP BY pusher ORDER BY pusher";
    awaitRows(site.own, byPusher.formatted("latest"), pushed);
    awaitRows(site.far, byPusher.formatted("pushes"), pushed);
    awaitRows(
        site.own, ROWS.formatted("ods.accounts"), site.source.rows(ROWS.formatted("account")));
    awaitRows(
        site.far,
        BY_BRANCH.formatted("ods.branches"),
        site.source.rows(BY_BRANCH.formatted("account")));
    long moves = number(site.source, "SELECT sum(moves) FROM account");
    until("the store's subscriber sums to " + moves, () -> load.ofStore.sum() == moves);
    long amount = load.pushers.get(0).acknowledged() * Pusher.ROWS;
    until("the source's subscriber sums to " + amount, () -> load.ofSource.sum() == amount);
  }

  // Each query gives the rows that break a promise.
  private void look() {
    expectNone(
        site.own,
        "pushes are applied whole, once and in order",
        """
        SELECT pusher, number, amount FROM ods.latest WHERE amount <> number * %d
        UNION ALL SELECT 'accounts', count(*), sum(amount) FROM ods.accounts HAVING sum(amount) <> 0""");
    expectNone(
        site.far,
        "marts hold whole requests, once and with no gap",
        """
        SELECT pusher, max(number), sum(amount) FROM ods.pushes GROUP BY pusher
        HAVING count(*) <> max(number) OR bool_or(amount <> %d)
        UNION ALL SELECT 'branches', count(*), sum(amount) FROM ods.branches HAVING sum(amount) <> 0""");
  }

  private void expectNone(TestDatabase database, String promise, String query) {
    List<String> broken;
    try {
      broken = database.rows(query.formatted(Pusher.ROWS));
    } catch (IllegalStateException e) {
      if (e.getCause() instanceof SQLException sql && sql.getSQLState().matches("08.*|57P.*")) {
        return; // The database is away.
      }
      throw e;
    }
    assertThat(broken).as(promise).isEmpty();
    looks.incrementAndGet();
  }

  private void awaitRows(TestDatabase database, String query, List<String> expected) {
    until(query + " gives " + expected, () -> database.rows(query).equals(expected));
  }

  private void until(String what, BooleanSupplier holds) {
    Nodes.until(
        what,
        () -> {
          load.crew.check();
          return holds.getAsBoolean();
        });
  }

  private static long number(TestDatabase database, String query) {
    return Long.parseLong(database.rows("SELECT coalesce((" + query + "), 0)").get(0));
  }
}
