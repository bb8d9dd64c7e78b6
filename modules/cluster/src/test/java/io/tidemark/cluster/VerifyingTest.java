package io.tidemark.cluster;

import static io.tidemark.cluster.Rig.ITEMS;
import static io.tidemark.cluster.Rig.PATIENCE;
import static io.tidemark.cluster.Rig.STORE_AND_MART;
import static io.tidemark.cluster.Rig.TABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.request.LoadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyingTest {
  private static final String ROWS =
      "INSERT INTO @ SELECT n, 't' || n % 50, 1, now() - n * interval '1h' FROM generate_series(1, 500) n;";
  private static final String TWO_TABLES =
      TABLE.formatted("") + ", " + TABLE.formatted("").replace("@", "@_b");

  private final Rig rig = Rig.shared();
  private final Rig.Flow flow = rig.flow();

  @Test
  void fewRowsThatDifferAreNamedAndThoseThatWaitAreNot() {
    flow.sql(ITEMS + ROWS);
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    flow.load();
    assertThat(differences("@")).isEmpty();
    flow.sql(
        """
        UPDATE @ SET amount = 2, changed_at = now() WHERE id = 5; INSERT INTO @ VALUES (600, 'a', 1);
        DELETE FROM @ WHERE id = 7; UPDATE @ SET amount = -1 WHERE id = 40;
        INSERT INTO @ VALUES (601, 'a', 1, now() - interval '9d')""");
    assertThat(differences("@")).containsExactly("different 40", "extra 7", "missing 601");
    assertThat(flow.load()).isEqualTo(2);
  }

  @Test
  void changesThatWeakChecksumsMissAreFound() {
    flow.sql(
        """
        CREATE TABLE @ (id int PRIMARY KEY, a bigint, b bigint, t text, n numeric, m numeric(20,2),
          o numeric(20,2), d date, j json, at timestamp, changed_at timestamptz);
        INSERT INTO @ SELECT n, 1, n, NULL, 1.0, 1, 1, 'infinity', '{}', '2000-01-01 00:00:00.000001',
          now() - n * interval '1h' FROM generate_series(1, 200) n""");
    flow.apply(
        "@: {connection: db, table: @, delta: {field: changed_at}}", "@: {from: {source: @}}");
    flow.load();
    flow.sql(
        """
        UPDATE @ SET a = 4294967296 WHERE id = 11; UPDATE @ SET a = b, b = a WHERE id = 12;
        UPDATE @ SET t = '' WHERE id = 13; UPDATE @ SET n = 1.00 WHERE id = 14;
        UPDATE @ SET m = -1 WHERE id = 15; UPDATE @ SET m = 10000, o = 10000 WHERE id = 16;
        UPDATE @ SET d = '-infinity' WHERE id = 17; UPDATE @ SET j = '{ }' WHERE id = 18;
        UPDATE @ SET at = '2000-01-01 01:11:34.967296' WHERE id = 19""");
    assertThat(differences("@"))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(11, 19).mapToObj(id -> "different " + id).toList());
  }

  @Test
  void rowsOfBucketsThatAgreeAreNotFetched() {
    flow.sql(ITEMS + ROWS);
    flow.apply(TABLE.formatted(""), "@: {from: {source: @}}");
    flow.load();
    // Fetching this row would be refused.
    String oversize = "UPDATE %s SET team = repeat('a', 17000000) WHERE id = 300";
    flow.sql(oversize.formatted("@"));
    rig.own.execute(flow.named(oversize.formatted("ods.@")));
    assertThat(differences("@")).isEmpty();
    flow.sql("DELETE FROM @ WHERE id = 7");
    assertThat(differences("@")).containsExactly("extra 7");
  }

  @Test
  void rowThatIsHeldBackIsNoDifference() {
    flow.sql(ITEMS + ROWS);
    flow.apply(
        TABLE.formatted("").replace("changed_at", "changed_at, hold_back: 10m"), STORE_AND_MART);
    flow.load();
    flow.sql(
        "UPDATE @ SET amount = 2, changed_at = now() WHERE id = 5; INSERT INTO @ VALUES (600, 'a', 1)");
    assertThat(differences("@")).isEmpty();
  }

  @Test
  void storesFedByAStoreAreComparedWithItThoughTheyLag() {
    flow.sql(ITEMS + ROWS);
    flow.apply(
        TABLE.formatted(""),
        STORE_AND_MART
            + ", @_some: {connection: other, from: {store: @, where: {team: [t1, t2]}}}");
    flow.load();
    flow.tidemark().stores().pause(flow.named("@_sum"));
    flow.sql("UPDATE @ SET team = 't9', changed_at = now() WHERE id = 1");
    flow.load();
    rig.own.execute(flow.named("UPDATE ods.@_sum SET amount = 0 WHERE team = 't3'"));
    rig.other.execute(flow.named("DELETE FROM ods.@_some WHERE id = 52"));
    assertThat(differences("@_sum")).containsExactly("different t3");
    assertRepairs("@_some", "missing 52");
  }

  @Test
  void feedsThatShareAMartAreComparedTogether() {
    loadTwoTables(
        "@: {from: {source: @}}, @_b: {from: {source: @_b}}, @_sum: {kind: mart, key: [team], from: [{store: @}, {store: @_b}]}");
    assertThat(differences("@_sum")).isEmpty();
    rig.own.execute(flow.named("UPDATE ods.@_sum SET amount = 10 WHERE team = 't3'"));
    assertThat(differences("@_sum")).containsExactly("different t3");
    assertThatThrownBy(() -> flow.tidemark().stores().verify(flow.named("@_sum"), true))
        .hasMessageContaining("--rebuild");
  }

  @Test
  void rowOfFeedsThatOverwriteEachOtherMayBeThatOfEither() {
    loadTwoTables("@: {from: [{source: @}, {source: @_b}]}");
    flow.sql("UPDATE @ SET amount = 3, changed_at = now() WHERE id = 5");
    flow.load();
    assertThat(differences("@")).isEmpty();
    rig.own.execute(
        flow.named("UPDATE ods.@ SET amount = 9 WHERE id = 8; DELETE FROM ods.@ WHERE id = 9"));
    assertThat(differences("@")).containsExactly("different 8", "missing 9");
  }

  @Test
  void feedsThatAreKeptApartAreEachHeldAgainstTheirShare() {
    loadTwoTables(
        "@: {from: [{source: @, where: {id: {to: 250}}}, {source: @_b, where: {id: {from: 251}}}]}");
    flow.sql("DELETE FROM @ WHERE id IN (7, 307); DELETE FROM @_b WHERE id IN (8, 308)");
    assertRepairs("@", "extra 308", "extra 7");
  }

  @Test
  void filesThatWaitAreNoDifference(@TempDir Path inbox) throws IOException {
    Files.writeString(inbox.resolve("1.csv"), "id,amount\n1,1\n2,2\n");
    flow.apply("@: {files: '" + inbox + "/*.csv', key: [id]}", "@: {from: {source: @}}");
    flow.load();
    for (int file = 2; file <= 4; file++) {
      Files.writeString(
          inbox.resolve(file + ".csv"), "id,amount\n1,%1$d\n1%1$d,5\n".formatted(file));
    }
    rig.own.execute(flow.named("DELETE FROM ods.@ WHERE id = '2'"));
    assertThat(differences("@")).containsExactly("missing 2");
    assertThat(flow.load()).isEqualTo(6);
  }

  @Test
  void storeOfAFullSourceIsHeldAgainstTheLastLoad() {
    flow.sql(ITEMS + ROWS);
    flow.apply("@: {connection: db, table: @, figures: [amount]}", STORE_AND_MART);
    flow.load();
    flow.sql("DELETE FROM @ WHERE id = 7");
    rig.own.execute(flow.named("UPDATE ods.@ SET team = 'x' WHERE id = 8"));
    assertRepairs("@", "different 8");
  }

  @Test
  void changeOutsideTheReplacedSelectionIsFoundAndRepaired() {
    flow.sql(ITEMS + ROWS);
    flow.apply(
        "@: {connection: db, table: @, figures: [amount], delta: {replace: {team: t1}}}",
        STORE_AND_MART);
    flow.load();
    flow.sql("DELETE FROM @ WHERE id IN (1, 2)");
    assertRepairs("@", "extra 2");
    assertThat(flow.target("SELECT sum(amount) FROM ods.@_sum")).containsExactly("498.00");
  }

  @Test
  void floatsAreSummedWithAllTheirDigits() {
    flow.sql(
        """
        CREATE TABLE @ (id int PRIMARY KEY, team text, amount real, weight float8, changed_at timestamptz DEFAULT now());
        INSERT INTO @ VALUES (1, 'a', 1234567, 1234567890123456), (2, 'a', 0.1, 0.1), (3, 'b', 12345.67, 0)""");
    flow.apply(TABLE.formatted("").replace("[amount]", "[amount, weight]"), STORE_AND_MART);
    flow.load();
    String sums = "SELECT team, trim_scale(amount), trim_scale(weight) FROM ods.@_sum ORDER BY 1";
    assertThat(flow.target(sums)).containsExactly("a|1234567.1|1234567890123456.1", "b|12345.67|0");
    assertThat(differences("@_sum")).isEmpty();
    rig.own.execute(flow.named("UPDATE ods.@_sum SET amount = 12345.7 WHERE team = 'b'"));
    assertRepairs("@_sum", "different b");

    flow.sql("ALTER TABLE @ ALTER amount TYPE numeric");
    flow.sql("UPDATE @ SET amount = 1, weight = 1, changed_at = now()");
    flow.load();
    assertThat(flow.target(sums)).containsExactly("a|2|2", "b|1|1");
  }

  @Test
  void storeThatSumsByACoarserKeyIsComparedByItsSums() {
    flow.sql(ITEMS + ROWS);
    flow.apply(
        TABLE.formatted(", deletes: compare"),
        "@: {from: {source: @}}, @_sum: {rule: sum, key: [team], from: {store: @}}");
    flow.load();
    flow.sql(
        """
        DELETE FROM @ WHERE team = 't1' OR id = 452;
        UPDATE @ SET amount = 2, changed_at = now() WHERE id IN (3, 453)""");
    flow.load();
    assertThat(differences("@_sum")).isEmpty();
    rig.own.execute(
        flow.named(
            "UPDATE ods.@_sum SET amount = 1 WHERE team IN ('t1', 't2'); DELETE FROM ods.@_sum WHERE team = 't3'"));
    assertRepairs("@_sum", "different t2", "extra t1", "missing t3");
  }

  @Test
  void storeThatHasYetToFillANewColumnIsNotCompared() {
    flow.sql(ITEMS + ROWS);
    flow.apply(TABLE.formatted(""), "@: {from: {source: @}}");
    flow.load();
    flow.tidemark().stores().pause(flow.name);
    flow.sql("ALTER TABLE @ ADD x int DEFAULT 7");
    flow.load();
    assertThatThrownBy(() -> differences("@")).hasMessageContaining("has yet to fill");
    flow.tidemark().stores().resume(flow.name, List.of());
    flow.load();
    assertThat(differences("@")).isEmpty();
  }

  @Test
  void storeThatSumsTwoChangeLogsIsComparedByItsSums() {
    loadTwoTables(
        "@: {from: {source: @}}, @_b: {from: {source: @_b}}, @_sum: {rule: sum, from: [{store: @}, {store: @_b}]}");
    flow.sql("UPDATE @_b SET team = 'gone', changed_at = now() WHERE id = 6");
    flow.load("@_b");
    flow.sql("DELETE FROM @_b WHERE id = 6");
    assertRepairs("@_b", "extra 6");
    assertThat(flow.target("SELECT team, amount FROM ods.@_sum WHERE id = 6"))
        .containsExactly("gone|1.00");
    assertThat(differences("@_sum")).isEmpty();
  }

  @Test
  void scheduledVerificationShowsInTheStatus() {
    flow.sql(ITEMS + ROWS);
    flow.apply(TABLE.formatted(""), "@: {verify: 1s, from: {source: @}}");
    flow.load();
    flow.sql("DELETE FROM @ WHERE id = 7");
    await()
        .atMost(PATIENCE)
        .until(
            () ->
                flow.tidemark().overview().status().stores().stream()
                    .filter(store -> store.name().equals(flow.name))
                    .flatMap(store -> store.verified().stream())
                    .anyMatch(report -> report.extra() == 1));
    flow.apply(TABLE.formatted(""), "@: {from: {source: @}}");
  }

  private void loadTwoTables(String stores) {
    flow.sql(ITEMS + ROWS + (ITEMS + ROWS).replace("@", "@_b"));
    flow.apply(TWO_TABLES, stores);
    flow.load();
    String second = flow.named("@_b");
    UUID load = flow.tidemark().sources().startLoad(second, LoadOptions.AUTO);
    assertThat(flow.tidemark().sources().followLoad(second, load, PATIENCE).problem()).isEmpty();
  }

  private void assertRepairs(String store, String... differences) {
    assertThat(differences(store)).containsExactly(differences);
    assertThat(flow.tidemark().stores().verify(flow.named(store), true).repaired()).isTrue();
    assertThat(differences(store)).isEmpty();
  }

  private List<String> differences(String store) {
    return flow.tidemark().stores().verify(flow.named(store), false).examples().stream()
        .map(found -> found.kind() + " " + found.key().values().iterator().next().orElseThrow())
        .sorted()
        .toList();
  }
}
