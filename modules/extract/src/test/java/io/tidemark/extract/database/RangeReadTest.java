package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.error.TidemarkException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A policy stands for slow storage. It sleeps in the first rows, and holds readers at two gates:
 * one in the first pages, and one in every range.
 */
class RangeReadTest {
  private static final int ROWS = 30_000;
  private static final String READING =
      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%ctid%' AND state = 'active'";

  private final Loads source = new Loads();
  private final String role = "slow_" + UUID.randomUUID().toString().substring(0, 8);
  private Connection firstGate;
  private Connection secondGate;

  @BeforeEach
  void fill() throws SQLException {
    source.sql(
        Loads.ITEMS
            + """
        ALTER TABLE items SET (fillfactor = 10);
        INSERT INTO items SELECT n, repeat('a', 100), 1, '2026-01-01Z' FROM generate_series(1, %d) n;
        CREATE ROLE %2$s LOGIN IN ROLE pg_read_all_stats; GRANT SELECT ON items TO %2$s;
        ALTER TABLE items ENABLE ROW LEVEL SECURITY;
        CREATE POLICY slow ON items USING (CASE
          WHEN id = 1 THEN pg_advisory_xact_lock_shared(1) IS NOT NULL
          WHEN id = 2 THEN pg_sleep(0.4) IS NOT NULL
          WHEN id > 8000 AND id %% 500 = 0 THEN pg_advisory_xact_lock_shared(2) IS NOT NULL
          ELSE true END)"""
                .formatted(ROWS, role));
    firstGate = source.database.begin("SELECT pg_advisory_xact_lock(1)");
    secondGate = source.database.begin("SELECT pg_advisory_xact_lock(2)");
  }

  @AfterEach
  void close() throws SQLException {
    firstGate.close();
    secondGate.close();
    source.close();
  }

  @Test
  void fastTableArrivesWhole() {
    source.apply("images: [new], delta: {field: changed_at}");
    assertThat(source.load()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
  }

  @Test
  void slowTableIsReadInRangesOfOneSnapshot() throws SQLException {
    CompletableFuture<Long> load = startSlowLoad();

    source.sql("DELETE FROM items WHERE id > 20000; INSERT INTO items VALUES (0, 'a', 7)");
    firstGate.close();
    awaitWaiting(4);
    secondGate.close();

    assertThat(load.join()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
    assertThat(source.load()).isEqualTo(1);
  }

  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(strings = {"BEGIN; LOCK items; COMMIT", "REINDEX TABLE items"})
  void changeOfTheTableThatWaitsForTheLoadDoesNotBlockIt(String change) throws SQLException {
    CompletableFuture<Long> load = startSlowLoad();

    CompletableFuture<Void> changed = CompletableFuture.runAsync(() -> source.sql(change));
    awaitWaiting(2);
    firstGate.close();
    secondGate.close();
    changed.join();

    assertThat(load.join()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
  }

  @Test
  void readerThatIsEndedFailsTheLoadAndStopsTheOthers() throws SQLException {
    CompletableFuture<Long> load = startSlowLoad();
    firstGate.close();
    awaitWaiting(4);
    source.sql(
        READING.replace("count(*)", "pg_terminate_backend(pid, 30000)")
            + " ORDER BY backend_start DESC LIMIT 1");

    secondGate.close();

    assertThatThrownBy(load::join).hasCauseInstanceOf(TidemarkException.class);
    await().until(() -> readers() == 0);
    assertThat(source.load()).isEqualTo(ROWS);
  }

  private CompletableFuture<Long> startSlowLoad() {
    source.url = source.url.replace("user=postgres", "user=" + role);
    source.apply("images: [new], delta: {field: changed_at}");
    CompletableFuture<Long> load = CompletableFuture.supplyAsync(source::load);
    awaitWaiting(1);
    return load;
  }

  private void awaitWaiting(int sessions) {
    String waiting =
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> source.database.rows(waiting).equals(List.of("" + sessions)));
  }

  private int readers() {
    return Integer.parseInt(source.database.rows(READING).get(0));
  }
}
