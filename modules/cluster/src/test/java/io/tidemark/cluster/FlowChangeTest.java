package io.tidemark.cluster;

import static io.tidemark.cluster.Rig.ITEMS;
import static io.tidemark.cluster.Rig.PATIENCE;
import static io.tidemark.cluster.Rig.PUSH;
import static io.tidemark.cluster.Rig.STORE_AND_MART;
import static io.tidemark.cluster.Rig.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.cluster.api.Push;
import io.tidemark.model.definition.FeedName;
import io.tidemark.storage.catalog.Retirements;
import java.io.ByteArrayInputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FlowChangeTest {
  private final Rig rig = Rig.shared();
  private final Rig.Flow flow = rig.flow();

  @Test
  void chainAddedLaterCatchesUpAloneThroughAnotherDatabase() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1), (2, 'b', 2)");
    flow.apply(TABLE.formatted(""), "@: {from: {source: @}}");
    flow.load();
    flow.apply(
        TABLE.formatted(""),
        "@_far: {connection: other, from: {store: @}}, @_sum: {kind: mart, key: [team], from: {store: @_far}}");
    flow.sql("UPDATE @ SET amount = 5, changed_at = now() WHERE id = 1");
    assertThat(flow.load()).isEqualTo(1);
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|5", "b|2");
    assertThat(rig.other.rows(flow.named("SELECT sum(amount) FROM ods.@_far")))
        .containsExactly("7.00");
  }

  @Test
  void rebuildKeepsTheOldRowsAndViewsUntilTheNewRowsAreThere() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1), (2, 'b', 2)");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    flow.load();
    rig.own.execute(flow.named("CREATE VIEW @_view AS SELECT sum(amount) FROM ods.@"));
    String narrower = TABLE.formatted(", select: {team: a}");
    assertThatThrownBy(() -> flow.apply(narrower, STORE_AND_MART))
        .hasMessageContaining("--rebuild");
    flow.apply(narrower, STORE_AND_MART, "@");
    assertThat(flow.sums()).containsExactly("a|1", "b|2");
    flow.load();
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|1");
    assertThat(flow.target("SELECT * FROM @_view")).containsExactly("1.00");
  }

  @Test
  void rebuildEndsWithWhatOneFeedDeliveredWhileItWaitedForAnother() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    String source = TABLE.formatted(", images: [new]");
    String sources = source + ", " + source.replaceFirst("@", "@_too");
    String mart = "@_sum: {kind: mart, key: [team], from: [{source: @}, {source: @_too}]}";
    flow.apply(sources, mart);
    flow.load();
    flow.load("@_too");
    flow.apply(sources, mart, "@_sum");
    flow.load();
    flow.sql("INSERT INTO @ VALUES (2, 'a', 10)");
    flow.load();
    flow.load("@_too");
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|22");
  }

  @Test
  void sourceThatIsDroppedAndMadeAgainStartsAtRequestOne() {
    String source = PUSH.formatted("images: [after]");
    flow.apply(source, STORE_AND_MART);
    flow.push("k", ",1,a,1");
    assertThat(flow.sums()).containsExactly("a|1");
    UUID old = flow.generation();
    Stream.of(
            FeedName.store(flow.named("@_sum")),
            FeedName.store(flow.name),
            FeedName.source(flow.name))
        .forEach(flow.tidemark().definitions()::drop);
    flow.apply(source, STORE_AND_MART);
    assertThat(flow.push("k", ",2,a,5").request()).isEqualTo(1);
    assertThat(flow.sums()).containsExactly("a|5");
    new Retirements(rig.databases().own()).purge();
    assertThat(flow.target("SELECT count(*) FROM tidemark.hold WHERE owner = '" + old + "'"))
        .containsExactly("0");
  }

  @Test
  void rollbackReachesTheMartAndResumeSkipsWhatItIsTold() {
    flow.apply(PUSH.formatted("images: [after, delete]"), STORE_AND_MART);
    flow.push(null, ",1,a,10");
    flow.push(null, ",1,a,30");
    flow.push(null, ",2,a,1");
    assertThat(flow.sums()).containsExactly("a|31");
    flow.tidemark().stores().rollback(flow.name, 1);
    assertThat(flow.sums()).containsExactly("a|10");
    assertThat(flow.status().queue().subscribers().get(0).lagRequests()).isEqualTo(2);
    flow.tidemark().stores().resume(flow.name, List.of(2L));
    assertThat(flow.sums()).containsExactly("a|11");
  }

  @Test
  void addedColumnFillsOldRowsAndDisturbsNoSum() {
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1, '2020-01-01'), (2, 'a', 2, now())");
    flow.apply(
        TABLE.formatted(", images: [new]"),
        "@: {from: {source: @}}, @_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.load();
    flow.sql(
        "ALTER TABLE @ ADD region text DEFAULT 'north', ALTER id TYPE bigint; INSERT INTO @ VALUES (5000000000, 'a', 4)");
    flow.load();
    assertThat(flow.target("SELECT id, region FROM ods.@ ORDER BY 1"))
        .containsExactly("1|north", "2|north", "5000000000|north");
    assertThat(flow.sums()).containsExactly("a|7");
  }

  @Test
  void verifyPassesOverWaitingChangesAndRepairsTheRest() {
    flow.sql(
        ITEMS
            + "INSERT INTO @ SELECT n, 'a', 1, now() - n * interval '1h' FROM generate_series(1, 50) n");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    flow.load();
    flow.sql("UPDATE @ SET amount = 2, changed_at = now() WHERE id = 5");
    assertThat(flow.tidemark().stores().verify(flow.name, false).differences()).isZero();
    assertThat(flow.load()).isEqualTo(1);
    flow.sql("DELETE FROM @ WHERE id = 7; UPDATE @ SET team = 'b' WHERE id = 40");
    assertThat(flow.tidemark().stores().verify(flow.name, true))
        .extracting("missing", "extra", "different")
        .containsExactly(0L, 1L, 1L);
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|49", "b|1");

    rig.own.execute(flow.named("UPDATE ods.@_sum SET amount = 0 WHERE team = 'b'"));
    assertThat(flow.tidemark().stores().verify(flow.named("@_sum"), true).different()).isEqualTo(1);
    assertThat(flow.sumsAsTheyStand()).containsExactly("a|49", "b|1");
  }

  @Test
  void feedThatMetAPassingFaultIsTriedAgainWhileAnotherKeepsTheStoreBusy() {
    String sources = PUSH.formatted("images: [additive]");
    flow.apply(
        sources + ", " + sources.replace("@:", "@_b:"),
        "@_sum: {kind: mart, key: [team], from: [{source: @}, {source: @_b}]}");
    rig.own.execute(
        flow.named(
            """
    CREATE SEQUENCE @_tries;
    CREATE FUNCTION @_fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
      IF nextval('@_tries') <= 2 THEN RAISE serialization_failure; END IF;
      RETURN NEW;
    END $$;
    CREATE TRIGGER fail BEFORE INSERT ON ods.@_sum FOR EACH ROW WHEN (NEW.team = 'b') EXECUTE FUNCTION @_fail()"""));
    flow.tidemark()
        .sources()
        .push(
            new Push(
                flow.named("@_b"),
                new ByteArrayInputStream("id,team,amount\n1,b,1".getBytes(UTF_8)),
                "push",
                Optional.empty()));
    await()
        .atMost(Duration.ofSeconds(40))
        .until(
            () -> {
              flow.push(null, "A,1,a,1");
              return flow.sumsAsTheyStand().contains("b|1");
            });
  }

  @Test
  void sumsOfRealsThatBecomeDoublesKeepNoRemainder() {
    flow.sql(
        ITEMS.replace("numeric(15,2)", "real")
            + "INSERT INTO @ VALUES (1, 'a', 0.1), (2, 'b', 0.1)");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    flow.load();
    flow.sql("ALTER TABLE @ ALTER amount TYPE float8; UPDATE @ SET team = 'c' WHERE id = 1");
    flow.load();
    assertThat(flow.sums()).containsExactly("b|0.10000000149011612", "c|0.10000000149011612");
  }

  @Test
  void retentionRemovesConfirmedRequestsAndOldFingerprints() {
    flow.sql(ITEMS);
    flow.apply(TABLE.formatted(", retention: 1s"), "@: {retention: 1s, from: {source: @}}");
    for (int id = 0; id < 5; id++) {
      flow.sql("INSERT INTO @ SELECT n + 100 * " + id + ", 'a', 1 FROM generate_series(1, 100) n");
      flow.load();
    }
    UUID store = flow.tidemark().definitions().catalog().store(flow.name).generation();
    // The last request of each, and the pointer's fingerprints.
    String held =
        "SELECT count(*) FROM tidemark.hold WHERE owner IN ('"
            + flow.generation()
            + "', '"
            + store
            + "')";
    await().atMost(PATIENCE).until(() -> flow.target(held).equals(List.of("3")));
    assertThat(
            flow.target(
                "SELECT count(*) FROM tidemark.package WHERE batch NOT IN (SELECT batch FROM tidemark.hold)"))
        .containsExactly("0");
    assertThat(flow.load()).isZero();
    assertThatThrownBy(
            () -> flow.tidemark().subscribers().repeat(FeedName.source(flow.name), flow.name, 1))
        .hasMessageContaining("no longer retained");
  }
}
