package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** With no safety time at all, only the floor keeps late commits from being lost. */
class ConcurrentWritersTest {
  private static final int WRITERS = 3;
  private static final int TRANSACTIONS = 25;
  private static final String SCHEMA =
      """
      CREATE TABLE items (id serial PRIMARY KEY, writer int, team text, amount int, month int DEFAULT 202601,
                          gone boolean DEFAULT false, changed_at timestamptz DEFAULT now());
      CREATE TABLE deleted (id int, at timestamptz DEFAULT now());
      CREATE TABLE changes (seq serial, id int);
      CREATE TABLE outbox (seq serial, mode text, id int, team text, amount int);
      CREATE FUNCTION record() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        INSERT INTO changes (id) VALUES (coalesce(NEW.id, OLD.id));
        INSERT INTO deleted SELECT OLD.id WHERE TG_OP = 'DELETE';
        INSERT INTO outbox (mode, id, team, amount) SELECT 'X', OLD.id, OLD.team, OLD.amount WHERE TG_OP <> 'INSERT';
        INSERT INTO outbox (mode, id, team, amount) SELECT '', NEW.id, NEW.team, NEW.amount WHERE TG_OP <> 'DELETE';
        RETURN NULL;
      END $$;
      CREATE TRIGGER record AFTER INSERT OR UPDATE OR DELETE ON items FOR EACH ROW EXECUTE FUNCTION record();
      CREATE TABLE lines (id serial PRIMARY KEY, team text, amount int, changed_at timestamptz DEFAULT now());
      """;
  private static final String BY_TIME = "delta: {field: changed_at, safety: 0s}";
  private static final String LISTED = "deletes: {table: deleted, field: at}, ";

  /** A source's keys, and the rows that its store must hold in the end. */
  private static final Map<String, String> METHODS =
      Map.of(
          "table: lines, images: [new], " + BY_TIME,
          "lines",
          "table: lines, images: [new], delta: {field: id, safety: 0}",
          "lines",
          "table: items, " + LISTED + BY_TIME,
          "items",
          "table: items, select: {team: a}, " + LISTED + BY_TIME,
          "items WHERE team = 'a'",
          "table: items, select: {team: a}, deletes: compare, " + BY_TIME,
          "items WHERE team = 'a'",
          "query: 'SELECT c.id, team, amount, coalesce(gone, true) AS gone, greatest(changed_at, at) AS changed_at FROM (SELECT DISTINCT id FROM changes) c LEFT JOIN items USING (id) LEFT JOIN deleted USING (id)', key: [id], deletes: {flag: gone}, "
              + BY_TIME,
          "items WHERE NOT gone",
          "table: items, delta: {change_table: changes, field: seq, safety: 0}",
          "items",
          "table: outbox, key: [id], mode_field: mode, images: [before, after], signs: plain, delta: {field: seq, safety: 0}",
          "items",
          "table: items, delta: {replace: {month: {from: 202601, to: 202612}}}",
          "items");

  @Property(
      tries = 2,
      seed = "20260131",
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void everyMethodEndsEqualToItsSource(@ForAll long seed) {
    TestDatabase database = TestPostgres.shared().newDatabase();
    database.execute(SCHEMA);
    Map<String, Loads> sources = new TreeMap<>();
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      METHODS
          .keySet()
          .forEach(
              keys ->
                  sources
                      .computeIfAbsent(keys, same -> new Loads(database))
                      .define("figures: [amount], " + keys));
      sources.values().forEach(Loads::load);
      CompletableFuture<Void> writing =
          CompletableFuture.allOf(
              IntStream.range(0, WRITERS)
                  .mapToObj(
                      writer ->
                          CompletableFuture.runAsync(
                              () -> write(database, writer, new Random(seed + writer)), threads))
                  .toArray(CompletableFuture[]::new));
      sources.values().stream()
          .map(source -> CompletableFuture.runAsync(() -> loadUntil(writing, source), threads))
          .toList()
          .forEach(CompletableFuture::join);
      writing.join();
      sources.values().forEach(Loads::load);
      Map<String, String> differences = new TreeMap<>();
      sources.forEach(
          (keys, source) -> {
            Map<String, Long> expected =
                sums(database.rows("SELECT id, team, amount FROM " + METHODS.get(keys)));
            Map<String, Long> found = sums(source.mirror.rows("id", "team", "amount"));
            assertThat(expected).isNotEmpty();
            if (!found.equals(expected)) {
              differences.put(keys, Maps.difference(expected, found).toString());
            }
          });
      assertThat(differences).isEmpty();
    } finally {
      threads.shutdownNow();
      sources.values().forEach(Loads::close);
    }
  }

  private static Map<String, Long> sums(List<String> rows) {
    Map<String, Long> sums = new TreeMap<>();
    for (String row : rows) {
      int bar = row.lastIndexOf('|');
      sums.merge(row.substring(0, bar), Long.parseLong(row.substring(bar + 1)), Long::sum);
    }
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }

  private static void loadUntil(CompletableFuture<Void> writing, Loads source) {
    while (!writing.isDone()) {
      source.load();
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(60));
    }
  }

  // Each writer changes only its own rows, so none waits for another.
  private static void write(TestDatabase database, int writer, Random random) {
    try (Connection connection = database.connect();
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      for (int transaction = 0; transaction < TRANSACTIONS; transaction++) {
        for (int step = random.nextInt(4); step >= 0; step--) {
          statement.execute(change(writer, random));
        }
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(6) == 0 ? 500 : 15));
        if (random.nextInt(8) == 0) {
          connection.rollback();
        } else {
          connection.commit();
        }
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String change(int writer, Random random) {
    String team = random.nextBoolean() ? "'a'" : "'b'";
    int amount = 1 + random.nextInt(1000);
    String row =
        " WHERE id = (SELECT id FROM items WHERE writer = %d ORDER BY id OFFSET %d LIMIT 1)"
            .formatted(writer, random.nextInt(8));
    return "INSERT INTO lines (team, amount) VALUES (%s, %d);".formatted(team, amount)
        + switch (random.nextInt(6)) {
          case 0 -> "DELETE FROM items" + row;
          case 1 -> "UPDATE items SET gone = NOT gone, changed_at = now()" + row;
          case 2, 3 ->
              "UPDATE items SET team = %s, amount = %d, changed_at = now()".formatted(team, amount)
                  + row;
          default ->
              "INSERT INTO items (writer, team, amount) VALUES (%d, %s, %d)"
                  .formatted(writer, team, amount);
        };
  }
}
