package io.tidemark.cluster;

import static io.tidemark.cluster.Rig.ITEMS;
import static io.tidemark.cluster.Rig.PATIENCE;
import static io.tidemark.cluster.Rig.PUSH;
import static io.tidemark.cluster.Rig.STORE_AND_MART;
import static io.tidemark.cluster.Rig.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadingTest {
  private final Rig rig = Rig.shared();
  private final Rig.Flow flow = rig.flow();

  @Property(tries = 4, seed = "2", shrinking = ShrinkingMode.OFF)
  void randomChangesAndLoadsLeaveTheMartEqualToTheModel(@ForAll long seed) {
    Rig.Flow flow = rig.flow();
    Random random = new Random(seed);
    Map<Integer, Map.Entry<String, Integer>> model = new HashMap<>();
    flow.sql(ITEMS);
    flow.apply(TABLE.formatted(", deletes: compare"), STORE_AND_MART);
    for (int step = 0; step < 60; step++) {
      int id = random.nextInt(12);
      if (random.nextInt(4) == 0) {
        flow.sql("DELETE FROM @ WHERE id = " + id);
        model.remove(id);
      } else {
        Map.Entry<String, Integer> row = Map.entry("t" + random.nextInt(3), random.nextInt(7) - 3);
        flow.sql(
            "INSERT INTO @ VALUES (%d, '%s', %d) ON CONFLICT (id) DO UPDATE SET team = excluded.team, amount = excluded.amount, changed_at = now()"
                .formatted(id, row.getKey(), row.getValue()));
        model.put(id, row);
      }
      if (random.nextInt(4) == 0) {
        flow.load();
        Map<String, Integer> sums = new TreeMap<>();
        model.values().forEach(row -> sums.merge(row.getKey(), row.getValue(), Integer::sum));
        assertThat(flow.sumsAsTheyStand())
            .isEqualTo(
                sums.entrySet().stream().map(sum -> sum.getKey() + "|" + sum.getValue()).toList());
      }
    }
  }

  @Test
  void rowOfAFileThatMovesAcrossTheWindowIsNeitherLostNorCountedTwice(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("all.csv"), "id,team,amount\n1,a,1\n2,a,2\n3,b,4");
    flow.apply(
        "@: {files: '%s', key: [id], figures: [amount], fields: {id: integer, team: text, amount: decimal}, delta: {replace: {team: a}}}"
            .formatted(file),
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.load();
    Files.writeString(file, "id,team,amount\n1,a,1\n2,b,2\n3,b,4");
    flow.load();
    flow.load();
    assertThat(flow.sums()).containsExactly("a|1", "b|6");
    Files.writeString(file, "id,team,amount\n1,a,1\n2,b,2\n3,a,4");
    assertThat(flow.tryLoad(UpdateMode.AUTO).problem().orElseThrow().message())
        .contains("id = 3, team = b", "--mode full");
    assertThat(flow.tryLoad(UpdateMode.FULL).problem()).isEmpty();
    flow.load();
    assertThat(flow.sums()).containsExactly("a|5", "b|2");
  }

  @Test
  void rowThatMovesIntoAReplacedWindowCountsOnceInAMart() {
    flow.sql(
        ITEMS
            + "INSERT INTO @ VALUES (1, 'a', 1), (2, 'b', 2), (3, 'b', 4), (4, NULL, 8), (5, 'c', 16)");
    flow.apply(
        "@: {connection: db, table: @, figures: [amount], delta: {replace: {team: a}}}",
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.load();
    flow.sql("UPDATE @ SET team = 'a' WHERE id IN (2, 4); DELETE FROM @ WHERE id = 5");
    flow.load();
    assertThat(flow.sums()).containsExactly("a|11", "b|4", "c|16");
    flow.load();
    assertThat(flow.sums()).containsExactly("a|11", "b|4", "c|16");
  }

  @Test
  void idleScheduleWritesNothingAndPicksUpTheNextChange() throws InterruptedException {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    flow.apply(TABLE.formatted(", schedule: 1s"), STORE_AND_MART);
    await().atMost(PATIENCE).until(() -> flow.sumsAsTheyStand().equals(List.of("a|1")));
    String written =
        "SELECT (SELECT count(*) FROM tidemark.event_journal WHERE persistence_id = '%1$s'), (SELECT count(*) FROM tidemark.request WHERE feed = '%1$s')"
            .formatted(flow.generation());
    List<String> before = flow.target(written);
    Instant since = Instant.now().plusSeconds(3);
    await().atMost(PATIENCE).until(() -> flow.status().lastLoad().orElseThrow().isAfter(since));
    assertThat(flow.target(written)).isEqualTo(before);

    flow.tidemark().sources().pause(flow.name);
    await().atMost(PATIENCE).until(() -> flow.status().state() == SourceStatus.State.PAUSED);
    flow.sql("INSERT INTO @ VALUES (2, 'a', 2)");
    Thread.sleep(2500);
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|1");
    flow.tidemark().sources().resume(flow.name);
    await().atMost(PATIENCE).until(() -> flow.sumsAsTheyStand().equals(List.of("a|3")));
    flow.tidemark().sources().pause(flow.name);
  }

  @Test
  void permanentFaultStopsTheScheduleUntilItIsResumed() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    flow.apply(TABLE.formatted(", schedule: 1s"), STORE_AND_MART);
    await().atMost(PATIENCE).until(() -> !flow.sumsAsTheyStand().isEmpty());
    flow.sql("ALTER TABLE @ RENAME team TO squad");
    await().atMost(PATIENCE).until(() -> flow.status().state() == SourceStatus.State.FAILED);
    assertThat(flow.status().problem().orElseThrow().cause()).contains("team");
    assertThat(flow.status().nextLoad()).isEmpty();
    flow.sql("ALTER TABLE @ RENAME squad TO team; INSERT INTO @ VALUES (2, 'a', 2)");
    flow.tidemark().sources().resume(flow.name);
    await().atMost(PATIENCE).until(() -> flow.sumsAsTheyStand().equals(List.of("a|3")));
    flow.tidemark().sources().pause(flow.name);
  }

  @Test
  void cancelEndsTheQueryAndDeliversNothing() throws SQLException {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    try (Connection lock = rig.source.begin(flow.named("LOCK @"))) {
      UUID load = flow.tidemark().sources().startLoad(flow.name, LoadOptions.AUTO);
      await().atMost(PATIENCE).until(() -> waitingForLocks() == 1);
      assertThat(flow.tidemark().sources().cancel(flow.name)).isTrue();
      assertThat(
              flow.tidemark()
                  .sources()
                  .followLoad(flow.name, load, PATIENCE)
                  .problem()
                  .orElseThrow()
                  .code())
          .isEqualTo(ErrorCode.CANCELLED);
      await().atMost(PATIENCE).until(() -> waitingForLocks() == 0);
      lock.rollback();
    }
    assertThat(flow.status().state()).isEqualTo(SourceStatus.State.IDLE);
    assertThat(flow.load()).isEqualTo(1);
  }

  @Test
  void loadThatAStopInterruptedIsFinishedUnaided() throws SQLException {
    try (Rig alone = new Rig()) {
      Rig.Flow flow = alone.flow();
      flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
      flow.apply(TABLE.formatted(""), STORE_AND_MART);
      try (Connection lock = alone.source.begin(flow.named("LOCK @"))) {
        flow.tidemark().sources().startLoad(flow.name, LoadOptions.AUTO);
        alone.close();
        lock.rollback();
      }
      alone.start();
      await().atMost(PATIENCE).until(() -> flow.sumsAsTheyStand().equals(List.of("a|1")));
      assertThat(flow.load()).isZero();
    }
  }

  @Test
  void storesThatStartEarlyCommitNothingOfARequestThatFails() {
    flow.sql(
        ITEMS
            + "ALTER TABLE @ ALTER amount TYPE numeric; INSERT INTO @ SELECT n, repeat('a', 100), 1 FROM generate_series(1, 100000) n");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    String sums = "SELECT (SELECT sum(amount) FROM ods.@), (SELECT sum(amount) FROM ods.@_sum)";
    for (int round = 1; round <= 2; round++) {
      List<String> before = flow.target(sums);
      flow.sql(
          "UPDATE @ SET amount = "
              + round
              + ", changed_at = now(); UPDATE @ SET amount = 'NaN' WHERE id = 100000");
      assertThat(flow.tryLoad(UpdateMode.AUTO).problem()).isPresent();
      assertThat(flow.target(sums)).isEqualTo(before);
      flow.sql("UPDATE @ SET amount = " + round + " WHERE id = 100000");
      assertThat(flow.load()).isEqualTo(100_000);
      assertThat(flow.target(sums)).containsExactly(round + "00000|" + round + "00000");
    }
  }

  @Test
  void largePushThatStoresStartOnCountsOnceWhateverBecomesOfIt() {
    flow.apply(
        PUSH.formatted("images: [additive]"),
        "@: {rule: sum, from: {source: @}}, @_sum: {kind: mart, key: [team], from: {source: @}}");
    String[] lines =
        IntStream.range(0, 150_000).mapToObj(id -> "A," + id + ",a,1").toArray(String[]::new);
    String[] spoilt = lines.clone();
    spoilt[spoilt.length - 1] = "A,0,a,one";

    assertThatThrownBy(() -> flow.push("first", spoilt)).hasMessageContaining("not a number");
    flow.push("first", lines);
    assertThat(flow.push("first", lines).repeated()).isTrue();
    CompletableFuture<PushReport> large =
        CompletableFuture.supplyAsync(() -> flow.push("second", lines));
    int small = 0;
    for (; !large.isDone(); small++) {
      flow.push(null, "A,1,a,1");
    }
    large.join();

    assertThat(flow.sums()).containsExactly("a|" + (300_000 + small));
    assertThat(flow.target("SELECT trim_scale(sum(amount)) FROM ods.@"))
        .containsExactly("" + (300_000 + small));
  }

  @Test
  void initAfterAResetReplacesInsteadOfCountingAgain() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    flow.apply(
        TABLE.formatted(", images: [new]"), "@_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.load();
    flow.tidemark().sources().resetPointer(flow.name);
    assertThat(flow.tryLoad(UpdateMode.DELTA).problem()).isPresent();
    assertThat(flow.load()).isEqualTo(1);
    assertThat(flow.sums()).containsExactly("a|1");
  }

  @Test
  void journalIsTrimmedAndStillStopsAStaleWriter() {
    flow.apply(
        PUSH.formatted("images: [additive]"),
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    IntStream.range(0, 320).forEach(i -> flow.push(null, "A,1,a,1"));
    assertThat(flow.sums()).containsExactly("a|320");
    String events =
        "FROM tidemark.event_journal WHERE persistence_id = '" + flow.generation() + "'";
    await()
        .atMost(PATIENCE)
        .until(() -> Integer.parseInt(flow.target("SELECT count(*) " + events).get(0)) < 150);
    assertThatThrownBy(
            () ->
                rig.own.execute(
                    "INSERT INTO tidemark.event_journal (persistence_id, sequence_number, writer, event_ser_id, event_ser_manifest, event_payload) SELECT persistence_id, 5, 'stale', 0, '', '' "
                        + events
                        + " LIMIT 1"))
        .rootCause()
        .hasMessageContaining("another node has written later events");
  }

  private int waitingForLocks() {
    return rig.source
        .rows(
            "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'")
        .size();
  }
}
