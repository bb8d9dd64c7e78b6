package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.PackageFormat;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.model.row.CopyFormat;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.model.row.Shape;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

class ColumnsTest extends SourceTest {
  @Test
  void oddTypesAndNamesArriveExactlyInBuiltInTypes() throws Exception {
    source.sql(
        """
        CREATE TYPE mood AS ENUM ('ok'); CREATE DOMAIN price AS numeric(9,2); CREATE DOMAIN moods AS mood[];
        CREATE TYPE pair AS (a int, b text);
        CREATE TABLE "An Order" ("select" uuid PRIMARY KEY, "a ""b?" numeric, j jsonb, b bytea, l varchar(5)[], m mood,
          ms moods, p price, ps price[], c pair, r regclass, i interval day to second(2), n int4range, t tsvector,
          g point, "Upd$At" timestamp(3) DEFAULT now());
        INSERT INTO "An Order" VALUES (gen_random_uuid(), 1e-30, '{"n": 12345678901234567890}', '', '{"a,b",NULL}', 'ok',
          '{ok}', 1.5, '{2}', (1, 'x y'), 'pg_class', '1 day', '[1,4)', 'a b', '(1,2)')
        """);
    source.define("table: '\"An Order\"', select: {m: ok}, delta: {field: Upd$At}");
    source.load();
    Shape shape = source.description.shape();
    assertThat(shape.columns())
        .map(column -> column.type().sql())
        .containsExactly(
            "uuid",
            "numeric",
            "jsonb",
            "bytea",
            "character varying(5)[]",
            "text",
            "text[]",
            "numeric(9,2)",
            "numeric(9,2)[]",
            "text",
            "text",
            "interval day to second(2)",
            "int4range",
            "tsvector",
            "point",
            "timestamp(3) without time zone");

    TestDatabase store = TestPostgres.shared().newDatabase();
    store.execute(
        shape.columns().stream()
            .map(column -> PostgresSql.name(column.name()) + " " + column.type())
            .collect(joining(", ", "CREATE TABLE copy (", ")")));
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    stream.write(CopyFormat.header());
    PackageFormat.read(
        source.packages,
        source.last.content().batch(),
        (mode, row, fault) -> stream.write(row.buffer(), row.start(), row.end() - row.start()));
    try (Connection connection = store.connect()) {
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "COPY copy FROM STDIN (FORMAT binary)",
              new ByteArrayInputStream(stream.toByteArray()));
    }
    assertThat(store.rows("SELECT c::text FROM copy c")).hasSize(1);
    assertThat(store.rows("TABLE copy")).isEqualTo(source.database.rows("TABLE \"An Order\""));
  }

  @Test
  void messageThatNamesARowCutsItsLongValues() {
    source.sql(
        "CREATE TABLE items AS SELECT repeat('x', 100000) AS note, 'NaN'::numeric AS amount");
    source.define("table: items, figures: [amount]");

    assertFails(ErrorCode.BAD_DATA, source::load, "note = " + "x".repeat(77) + "..., figure");
  }

  @Test
  void figureThatIsNotFiniteFailsOrTravelsWithItsFault() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 5), (2, 'a', 'NaN')");
    source.apply(BY_TIME);
    assertFails(ErrorCode.BAD_DATA, source::load, "id = 2", "\"amount\" is NaN");
    source.quarantines = true;
    source.load();
    assertThat(source.last.content().faults()).isEqualTo(1);
    assertThat(source.sum()).isEqualTo(5);
  }

  @Test
  void addedAndWidenedColumnsBringAStockAndCountNothingAgain() {
    source.sql(
        "CREATE TABLE items (id int, amount numeric(9,0), changed_at date DEFAULT current_date); INSERT INTO items VALUES (1, 1), (2, 2)");
    source.apply(SUMMED + BY_TIME);
    source.load();
    source.sql(
        """
        ALTER TABLE items ADD region text DEFAULT 'north', ALTER id TYPE bigint, ALTER amount TYPE numeric(15,2),
          ALTER changed_at TYPE timestamp;
        INSERT INTO items VALUES (5000000000, 4)
        """);
    assertThat(source.load()).isEqualTo(1);
    assertThat(source.stock().rows("id", "region"))
        .containsExactly("1|north", "2|north", "5000000000|north");
    assertDeliversOnce(0);
    assertThat(source.sum()).isEqualTo(7);
  }

  @Test
  void fieldThatIsListedLaterCountsNothingAgain() {
    source.sql(
        ITEMS
            + "ALTER TABLE items DROP CONSTRAINT items_pkey; INSERT INTO items VALUES (1, 'a', 1)");
    source.apply(SUMMED + "fields: [amount], " + BY_TIME);
    source.load();
    source.apply(SUMMED + "fields: [team, amount], " + BY_TIME);
    source.sql("INSERT INTO items SELECT 2, 'b', amount, changed_at FROM items");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(2);
  }

  @Test
  void wideningThatHidesWhichRowsWereSummedAsksForAnInit() {
    source.sql(
        "CREATE TABLE items (amount float8, changed_at timestamptz DEFAULT now()); INSERT INTO items VALUES (1)");
    source.apply(SUMMED + BY_TIME);
    source.load();
    source.sql("ALTER TABLE items ALTER amount TYPE numeric");
    assertFails(ErrorCode.BAD_DATA, source::load, "--mode init");
    source.load(UpdateMode.INIT);
    assertThat(source.sum()).isEqualTo(1);
  }

  @Test
  void droppedOrNarrowedColumnStopsTheSourceAndLosesNothing() {
    source.sql(ITEMS);
    source.apply(BY_TIME);
    source.load();
    source.sql(
        "INSERT INTO items VALUES (1, 'a', 1); ALTER TABLE items ALTER team TYPE varchar(3)");
    assertFails(
        ErrorCode.BAD_DATA,
        source::load,
        "\"team\" from text to character varying(3)",
        "--rebuild items");
    source.sql("ALTER TABLE items DROP team");
    assertFails(ErrorCode.BAD_DATA, source::load, "lost its column \"team\"");
    source.sql("ALTER TABLE items ADD team text");
    assertDeliversOnce(1);
  }

  @Test
  void describeRefusesWhatDoesNotFitTheTable() {
    source.sql(ITEMS);
    Map<String, String> refusals = new LinkedHashMap<>();
    refusals.put("table: item", "\"item\" does not exist");
    refusals.put("table: items, key: [idd]", "Did you mean \"id\"");
    refusals.put("table: items, figures: [team]", "cannot be summed");
    refusals.put("table: items, select: {id: x}", "not a value of type integer");
    refusals.put("table: items, delta: {field: team}", "\"team\" is text");
    refusals.put("table: items, delta: {field: id, hold_back: 5m}", "hold_back");
    refusals.put("table: items, delta: {field: id, safety: 5m}", "count of values");
    refusals.put("table: items, delta: {field: changed_at, safety: 5}", "no unit");
    refusals.put("table: items, delta: {field: changed_at, type: dats}", "cannot be read as dats");
    refusals.put("query: 'SELECT id, id FROM items'", "two columns named \"id\"");
    refusals.put("query: 'TABLE items', deletes: compare, " + BY_TIME, "key");
    refusals.forEach(
        (keys, words) -> assertFails(ErrorCode.INVALID, () -> source.define(keys), words));
  }

  @Test
  void describeSaysWhatIsSeenAndNotesAMissingIndex() {
    source.sql(ITEMS);
    source.apply(BY_TIME);
    assertThat(source.description.sees())
        .containsExactly("inserts", "updates that move changed_at", "no hard deletes");
    assertThat(source.description.notes()).singleElement().asString().contains("no index");
    source.sql("CREATE INDEX ON items (changed_at)");
    source.apply(BY_TIME);
    assertThat(source.description.notes()).isEmpty();
  }
}
