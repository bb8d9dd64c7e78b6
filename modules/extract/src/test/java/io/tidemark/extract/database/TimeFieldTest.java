package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pointer.FieldPointer;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.request.Content;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeFieldTest extends SourceTest {
  @Test
  void changedRowArrivesOnceAndAnIdlePollWritesNothing() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 10), (2, 'a', 5)");
    source.apply(BY_TIME);
    assertThat(source.load()).isEqualTo(2);
    assertThat(source.last.content().keys()).isEqualTo(Content.Keys.UNIQUE);
    source.sql("UPDATE items SET amount = 30, changed_at = now() WHERE id = 1");
    assertThat(source.load()).isEqualTo(1);
    Pointer before = source.pointer;
    assertThat(source.load()).isZero();
    assertThat(source.pointer).isEqualTo(before);
    assertThat(source.written).isZero();
    assertThat(source.sum()).isEqualTo(35);
  }

  @Test
  void commitLaterThanTheSafetyArrivesOnce() throws Exception {
    source.sql(ITEMS);
    source.apply(SUMMED + "delta: {field: changed_at, safety: 0s}");
    source.load();
    try (Connection late = source.database.begin("INSERT INTO items VALUES (1, 'a', 100)")) {
      source.sql("INSERT INTO items VALUES (2, 'a', 1)");
      assertDeliversOnce(1);
      assertThat(source.last.observation().heldBy().orElseThrow()).contains("of user postgres");
      late.commit();
    }
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(101);
  }

  @Test
  void preparedTransactionFreezesTheFloor() {
    source.sql(ITEMS);
    source.apply(SUMMED + "delta: {field: changed_at, safety: 0s}");
    source.sql("BEGIN; INSERT INTO items VALUES (1, 'a', 100); PREPARE TRANSACTION 'slow'");
    source.sql("INSERT INTO items VALUES (2, 'a', 1)");
    assertDeliversOnce(1);
    assertThat(source.last.observation().heldBy()).contains("prepared transaction 'slow'");
    source.sql("COMMIT PREPARED 'slow'");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(101);
  }

  @Test
  void userWhoCannotSeeOtherSessionsGetsTwoHours() {
    source.sql(ITEMS + "CREATE ROLE plain_reader LOGIN; GRANT SELECT ON items TO plain_reader;");
    source.sql(
        "INSERT INTO items VALUES (1, 'a', 1); ALTER TABLE items ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON items USING (true)");
    source.url = source.url.replace("user=postgres", "user=plain_reader");
    source.apply(SUMMED + BY_TIME);
    assertThat(source.description.notes()).anyMatch(note -> note.contains("Row-level security"));
    source.load();
    source.sql("INSERT INTO items VALUES (2, 'a', 2, now() - interval '110 min')");
    assertDeliversOnce(1);
    assertThat(source.last.observation().guarantee()).contains("2h", "pg_read_all_stats");
  }

  @Test
  void foreignTableUnderAViewGetsTwoHours() {
    source.sql(
        ITEMS
            + """
            CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
            CREATE FOREIGN TABLE far (id int, team text, amount numeric(15,0), changed_at timestamptz)
              SERVER files OPTIONS (filename '/dev/null');
            CREATE VIEW both_sides AS TABLE items UNION ALL TABLE far
            """);
    source.define("table: both_sides, key: [id], " + BY_TIME);
    source.load();
    assertThat(source.last.observation().guarantee())
        .contains("2h", "public.far is a foreign table");
    assertThat(source.last.content().keys()).isEqualTo(Content.Keys.DECLARED);
  }

  @Test
  void rowThatTakesThePointersValueArrivesAndMicrosecondsAreKept() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 1, '2020-01-01 10:00:00.123456+00')");
    source.apply(SUMMED + "delta: {field: changed_at, safety: 0s}");
    source.load();
    assertThat(source.pointer.describe())
        .containsEntry("floor", "2020-01-01 10:00:00.123456+00:00");
    source.sql("INSERT INTO items VALUES (2, 'a', 2, '2020-01-01 10:00:00.123456+00')");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(3);
  }

  @Test
  void oneThenTwoThenOneOnTheSameDayIsThreeDeliveries() {
    source.sql(
        ITEMS
            + "ALTER TABLE items ADD day date DEFAULT current_date; INSERT INTO items VALUES (1, 'a', 1)");
    source.apply("fields: [team, amount], delta: {field: day}");
    assertThat(source.description.shape().names()).containsExactly("id", "team", "amount");
    source.load();
    for (int amount : new int[] {2, 1}) {
      source.sql("UPDATE items SET amount = " + amount);
      assertDeliversOnce(1);
      assertThat(source.sum()).isEqualTo(amount);
    }
  }

  @Test
  void nullFutureAndInfiniteStampsArriveOnceAndHideNothing() {
    source.sql(
        ITEMS
            + "INSERT INTO items VALUES (1, 'a', 1, NULL), (2, 'a', 2, '2099-01-01'), (3, 'a', 4, 'infinity'), (4, 'a', 8, now())");
    source.apply(SUMMED + BY_TIME);
    assertDeliversOnce(4);
    source.sql(
        "INSERT INTO items VALUES (5, 'a', 16, NULL), (6, 'a', 32, now()), (7, 'a', 64, '-infinity')");
    assertDeliversOnce(3);
    assertThat(source.sum()).isEqualTo(127);
  }

  @Test
  void correctedTextDoesNotCountAgainAndIdenticalKeylessRowsDo() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 10)");
    source.apply(SUMMED + BY_TIME);
    source.load();
    source.sql("UPDATE items SET team = 'b'");
    assertThat(source.load()).isZero();

    try (Loads keyless = new Loads(source.database)) {
      keyless.define(
          "query: 'SELECT amount, changed_at FROM items; ', figures: [amount], "
              + SUMMED
              + BY_TIME);
      keyless.load();
      source.sql(
          "INSERT INTO items SELECT id + n, team, amount, changed_at FROM items, generate_series(1, 2) n");
      assertThat(List.of(keyless.load(), keyless.load())).containsExactly(2L, 0L);
      assertThat(keyless.sum()).isEqualTo(30);
    }
  }

  @Test
  void heldBackRowsWaitAndAreLeftAloneInAStock() {
    source.sql(
        ITEMS
            + "INSERT INTO items VALUES (1, 'a', 1, now() - interval '3h'), (2, 'a', 2, now() - interval '1h')");
    source.apply("delta: {field: changed_at, hold_back: 2h}");
    assertThat(source.load()).isEqualTo(1);
    source.wantsStock = true;
    assertThat(source.load()).isZero();
    assertThat(Mirror.images(source.packages, source.last.stock().orElseThrow()))
        .map(image -> image.substring(0, image.indexOf("|a")))
        .containsExactly("|1", "X|2");
    source.apply(BY_TIME);
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(3);
  }

  @Test
  void firstFieldThatIsNotNullCounts() {
    source.sql(
        ITEMS
            + "ALTER TABLE items ADD created_at timestamptz DEFAULT now(), ALTER changed_at DROP DEFAULT");
    source.sql(
        "INSERT INTO items VALUES (1, 'a', 1, NULL, '2020-01-01'), (2, 'a', 2, NULL, now())");
    source.apply("delta: {field: [Changed_At, created_at]}");
    assertDeliversOnce(2);
    source.sql(
        "UPDATE items SET amount = 4, changed_at = now() WHERE id = 1; INSERT INTO items VALUES (3, 'a', 8)");
    assertDeliversOnce(2);
    assertThat(source.sum()).isEqualTo(14);
  }

  @Test
  void localStampsAreReadInTheDatabasesZoneWhateverTheNodesIs() throws Exception {
    String stamp = "now() AT TIME ZONE 'America/Los_Angeles'";
    source.sql(
        "CREATE TABLE items (id int PRIMARY KEY, amount int, changed_at timestamp DEFAULT ("
            + stamp
            + "))");
    source.sql(
        "ALTER DATABASE "
            + source.database.rows("SELECT current_database()").get(0)
            + " SET timezone = 'America/Los_Angeles'");
    TimeZone node = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo"));
    try (Loads elsewhere = new Loads(source.database);
        Connection late = source.database.begin("INSERT INTO items VALUES (1, 100)")) {
      source.apply(SUMMED + "delta: {field: changed_at, safety: 0s}");
      elsewhere.define(
          "query: \"SELECT id, amount, changed_at AT TIME ZONE current_setting('timezone') AT TIME ZONE 'Asia/Kolkata' AS at FROM items\", "
              + SUMMED
              + "figures: [amount], delta: {field: at, safety: 0s, zone: Asia/Kolkata}");
      source.sql("INSERT INTO items VALUES (2, 1)");
      List.of(source, elsewhere).forEach(Loads::load);
      late.commit();
      List.of(source, elsewhere).forEach(Loads::load);
      assertThat(List.of(source.sum(), elsewhere.sum())).containsOnly(101L);
      assertThat(elsewhere.last.observation().floorTime().orElseThrow())
          .isBetween(Instant.now().minusSeconds(60), Instant.now());
    } finally {
      TimeZone.setDefault(node);
    }
  }

  @Test
  void rowsOfTheRepeatedAndTheSkippedHourAreNotLost() {
    source.sql(
        "CREATE TABLE items (id int PRIMARY KEY, amount int, changed_at timestamp); INSERT INTO items VALUES (1, 1, '2024-03-31 03:10')");
    source.apply(SUMMED + "delta: {field: changed_at, zone: Europe/Berlin}");
    source.load();
    source.sql("INSERT INTO items VALUES (2, 2, '2024-03-31 02:30'), (3, 4, '2024-10-27 02:55')");
    assertDeliversOnce(2);
    source.sql("INSERT INTO items VALUES (4, 8, '2024-10-27 02:01')");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(15);
  }

  @Test
  void sapSpellingsWorkAsTextAndAsNumbers() {
    String[][] spellings = {
      {"dats", "char(8)", "20200131", "20200130", "20200101"},
      {"dats", "int", "20200201", "20200131", "20200129"},
      {"sap-timestamp", "numeric(15)", "20200201000100", "20200131235959", "20200131235000"},
      {"sap-timestamp", "text", "20200131240000", "20200131235900", "20200131000000"},
      {
        "sap-timestamp-long",
        "numeric(21,7)",
        "20200201000100.1234567",
        "20200131235600.1234567",
        "20200131235559.9999999"
      },
    };
    for (String[] one : spellings) {
      try (Loads sap = new Loads(source.database)) {
        sap.sql(
            "DROP TABLE IF EXISTS items; CREATE TABLE items (id int PRIMARY KEY, amount int, at %s)"
                .formatted(one[1]));
        sap.sql("INSERT INTO items VALUES (1, 1, '%s')".formatted(one[2]));
        sap.apply(SUMMED + "delta: {field: at, type: " + one[0] + "}");
        sap.load();
        sap.sql(
            "INSERT INTO items VALUES (2, 2, '%s'), (3, 4, '00000000'), (4, 1000, '%s')"
                .formatted(one[3], one[4]));
        sap.load();
        sap.load();
        assertThat(sap.sum()).as(one[0] + " in " + one[1]).isEqualTo(7);
      }
    }
  }

  @Test
  void manyRowsWithOneStampArriveOnceAndAreThenNotReadAgain() {
    int rows = Integer.getInteger("rowsWithOneStamp", 120_000);
    source.mirrors = false;
    source.sql(
        ITEMS
            + "INSERT INTO items SELECT n, 'a', 1, now() - interval '1 min' FROM generate_series(1, "
            + rows
            + ") n");
    source.apply(SUMMED + BY_TIME);
    assertDeliversOnce(rows);
    assertThat(List.of(source.read, source.written)).containsOnly(0);
    source.sql("INSERT INTO items VALUES (0, 'a', 1)");
    assertDeliversOnce(1);
    source.sql("INSERT INTO items SELECT -1, team, amount, changed_at FROM items WHERE id = 1");
    assertDeliversOnce(1);
  }

  @ParameterizedTest
  @CsvSource({"timestamptz, 0 s", "timestamptz(3), 1 ms", "timestamp, 7 us"})
  void rowsThatLeaveASettledRangeNeitherUnsettleItNorHideOthers(String type, String step) {
    source.mirrors = false;
    source.sql(
        """
        CREATE TABLE items (id int PRIMARY KEY, team text, amount numeric(15,0), changed_at %s);
        INSERT INTO items SELECT n, 'a', 1, now() - interval '2 min' + n * interval '%s' FROM generate_series(1, 30000) n;
        CREATE TABLE original AS TABLE items"""
            .formatted(type, step));
    source.apply(BY_TIME);
    assertDeliversOnce(30_000);
    Track.Settled first = settled();
    String change = "UPDATE items SET amount = 2, changed_at = now() + interval '1 min' WHERE ";

    source.sql(change + "id % 300 = 0");
    assertDeliversOnce(100);
    source.sql(change + "id % 300 = 150 OR id = 600");
    assertDeliversOnce(101);
    assertThat(settled().rows()).isEqualTo(29_800);
    assertThat(settled().fingerprints()).isEqualTo(first.fingerprints());

    source.sql(
        "UPDATE items SET amount = 1, changed_at = o.changed_at FROM original o WHERE o.id = 300 AND items.id = 300");
    assertDeliversOnce(1);
    source.sql(
        change
            + "id = 1; INSERT INTO items SELECT 0, team, amount, changed_at FROM original WHERE id = 1");
    assertDeliversOnce(2);
  }

  @Test
  void settledRangeGoesOnceTheFloorHasPassedItsRows() {
    source.mirrors = false;
    source.sql(
        ITEMS
            + "INSERT INTO items SELECT n, 'a', 1, now() - interval '1 day' FROM generate_series(1, 30000) n");
    source.apply(BY_TIME);
    assertDeliversOnce(30_000);
    assertThat(settled().fingerprints().rows()).isEqualTo(30_000);
    source.sql("UPDATE items SET amount = 2, changed_at = now() WHERE id = 1");
    assertDeliversOnce(1);

    assertThat(source.pointer.batches()).extracting(Batch::rows).containsExactly(1L);
  }

  private Track.Settled settled() {
    return ((FieldPointer) source.pointer)
        .parts()
        .get(0)
        .track()
        .orElseThrow()
        .settled()
        .orElseThrow();
  }

  @Test
  void initOfRowsInStampOrderRemembersOnlyThoseAboveTheFloor() {
    source.mirrors = false;
    source.sql(
        ITEMS
            + "INSERT INTO items SELECT n, 'a', 1, '2020-01-01'::timestamptz + n * interval '1s' FROM generate_series(1, 50000) n");
    source.apply(BY_TIME);
    assertDeliversOnce(50_000);
    assertThat(source.pointer.batches()).extracting(Batch::rows).containsExactly(301L);
  }
}
