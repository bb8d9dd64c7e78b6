package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.common.io.MoreFiles;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.testing.Ports;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFaultsTest extends SourceTest {
  private static final String WAITING =
      "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event IN ('PgSleep', 'relation')";

  @Test
  void cancelEndsTheQueryAtTheSource() {
    source.define("query: 'SELECT pg_sleep(60)::text AS nothing'");
    CompletableFuture<Long> load = CompletableFuture.supplyAsync(source::load);
    await().until(() -> !source.database.rows(WAITING).isEmpty());
    source.cancellation.cancel();
    assertThatThrownBy(() -> load.get(20, TimeUnit.SECONDS)).hasMessageContaining("cancelled");
    await().until(() -> source.database.rows(WAITING).isEmpty());
  }

  @Test
  void tableThatIsEmptiedAndFilledMeanwhileIsNotReadAsEmpty() throws Exception {
    source.sql(ITEMS);
    source.apply("key: [id]");
    try (Connection refill =
        source.database.begin("TRUNCATE items; INSERT INTO items VALUES (1, 'a', 5)")) {
      CompletableFuture<Long> load = CompletableFuture.supplyAsync(source::load);
      await().until(() -> !source.database.rows(WAITING).isEmpty());
      refill.commit();
      assertThat(load.get(20, TimeUnit.SECONDS)).isEqualTo(1);
    }
  }

  @Test
  void rowOfSeveralMegabytesPassesAndOneLargerThanTheHeapIsRefused() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, repeat('a', 5000000), 1)");
    source.apply(BY_TIME);
    assertDeliversOnce(1);
    source.sql("INSERT INTO items VALUES (2, repeat(repeat('a', 1000), 270000), 1)");
    assertFails(ErrorCode.TOO_LARGE, source::load, "270000000 bytes", "16 MB");
  }

  @Test
  void queryCannotWrite() {
    source.sql("CREATE SEQUENCE numbers");
    source.define("query: \"SELECT nextval('numbers')\"");
    assertThatThrownBy(source::load).hasMessageContaining("read-only");
  }

  @Test
  void databaseThatIsAwayIsAPassingFault() {
    source.url = "jdbc:postgresql://127.0.0.1:" + Ports.free() + "/erp";
    assertFails(
        ErrorCode.UNAVAILABLE, () -> source.apply(BY_TIME), "could not connect to " + source.url);
  }

  @Test
  void restoredSourceIsNoticedAndAStandbyGetsTwoHours(@TempDir Path folder) throws Exception {
    try (TestPostgres server = new TestPostgres("fsync=off");
        Loads loads = new Loads(server.database("postgres"))) {
      loads.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 1)");
      Path data = server.data();
      Path backup = folder.resolve("backup");
      server.crash();
      copy(data, backup);
      server.start();
      loads.apply(SUMMED + BY_TIME);
      loads.sql("INSERT INTO items VALUES (2, 'a', 2)");
      loads.load();

      server.crash();
      MoreFiles.deleteRecursively(data);
      copy(backup, data);
      Files.createFile(data.resolve("standby.signal"));
      server.start();
      await()
          .ignoreExceptions()
          .untilAsserted(
              () ->
                  assertFails(
                      ErrorCode.BAD_DATA,
                      loads::load,
                      "restored to an earlier state",
                      "--mode init"));
      loads.load(UpdateMode.INIT);
      assertThat(List.of(loads.load(), loads.sum())).containsExactly(0L, 1L);
      assertThat(loads.last.observation().guarantee()).contains("2h", "standby");
    }
  }

  @Test
  void logicalReplicaUnderAPartitionedTableGetsTwoHours() {
    try (TestPostgres server = new TestPostgres("fsync=off", "wal_level=logical");
        Loads loads = new Loads(server.newDatabase())) {
      TestDatabase origin = server.database("postgres");
      origin.execute(
          ITEMS.replace("items", "piece") + "CREATE PUBLICATION everything FOR ALL TABLES");
      loads.sql(
          ITEMS.replace(";", " PARTITION BY RANGE (id);")
              + "CREATE TABLE piece PARTITION OF items DEFAULT");
      loads.sql(
          """
          CREATE SUBSCRIPTION replica CONNECTION 'host=127.0.0.1 port=%d user=postgres dbname=postgres'
            PUBLICATION everything WITH (create_slot = false, enabled = false)
          """
              .formatted(server.port()));
      loads.apply(BY_TIME);
      loads.load();
      assertThat(loads.last.observation().guarantee())
          .contains("2h", "public.piece is a logical replica");
    }
  }

  private static void copy(Path from, Path to) throws Exception {
    assertThat(new ProcessBuilder("cp", "-a", from.toString(), to.toString()).start().waitFor())
        .isZero();
  }

  @Test
  void numbersThatAreSpelledDifferentlyAreOneKey() {
    source.define("key: [id], query: 'SELECT 1.0 AS id UNION ALL SELECT 1.00'");
    assertFails(ErrorCode.BAD_DATA, source::load, "more than one row", "id = 1");
  }
}
