package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.error.TidemarkException;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A policy that sleeps now and then stands for a source with slow storage. */
@Execution(ExecutionMode.CONCURRENT)
class RangeReadTest {
  private static final int ROWS = 30_000;
  private static final String READING =
      "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%ctid%' AND state = 'active'";

  private final Loads source = new Loads();
  private final String role = "slow_" + UUID.randomUUID().toString().substring(0, 8);

  @BeforeEach
  void fill() {
    source.sql(
        Loads.ITEMS
            + """
        ALTER TABLE items SET (fillfactor = 10);
        INSERT INTO items SELECT n, repeat('a', 100), 1, '2026-01-01Z' FROM generate_series(1, %d) n;
        CREATE ROLE %2$s LOGIN IN ROLE pg_read_all_stats; GRANT SELECT ON items TO %2$s;
        ALTER TABLE items ENABLE ROW LEVEL SECURITY;
        CREATE POLICY slow ON items USING (CASE WHEN id %% 500 = 0 THEN pg_sleep(0.1) IS NOT NULL ELSE true END)"""
                .formatted(ROWS, role));
  }

  @AfterEach
  void close() {
    source.close();
  }

  @Test
  void fastTableArrivesWhole() {
    source.apply("images: [new], delta: {field: changed_at}");
    assertThat(source.load()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
  }

  @Test
  void slowTableIsReadInRangesOfOneSnapshot() {
    CompletableFuture<Long> load = startSlowLoad();
    await().pollInterval(Duration.ofMillis(10)).until(() -> readers() == 1);
    source.sql("DELETE FROM items WHERE id > 20000; INSERT INTO items VALUES (0, 'a', 7)");
    await().until(() -> readers() == 4);

    assertThat(load.join()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
    assertThat(source.load()).isEqualTo(1);
  }

  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(strings = {"BEGIN; LOCK items; COMMIT", "REINDEX TABLE items"})
  void changeOfTheTableThatWaitsForTheLoadDoesNotBlockIt(String change) {
    CompletableFuture<Long> load = startSlowLoad();
    await().pollInterval(Duration.ofMillis(10)).until(() -> readers() == 1);
    source.sql(change);

    assertThat(load.join()).isEqualTo(ROWS);
    assertThat(source.sum()).isEqualTo(ROWS);
  }

  @Test
  void readerThatIsEndedFailsTheLoadAndStopsTheOthers() {
    CompletableFuture<Long> load = startSlowLoad();
    await().until(() -> readers() == 4);
    source.sql(
        READING.replace("count(*)", "pg_terminate_backend(pid)")
            + " ORDER BY backend_start DESC LIMIT 1");

    assertThatThrownBy(load::join).hasCauseInstanceOf(TidemarkException.class);
    await().until(() -> readers() == 0);
    assertThat(source.load()).isEqualTo(ROWS);
  }

  private CompletableFuture<Long> startSlowLoad() {
    source.url = source.url.replace("user=postgres", "user=" + role);
    source.apply("images: [new], delta: {field: changed_at}");
    return CompletableFuture.supplyAsync(source::load);
  }

  private int readers() {
    return Integer.parseInt(source.database.rows(READING).get(0));
  }
}
