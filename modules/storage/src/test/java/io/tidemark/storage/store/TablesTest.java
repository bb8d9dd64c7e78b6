package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.report.RowQuery;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Selection;
import io.tidemark.storage.activation.Session;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablesTest extends WarehouseCase {
  @Test
  void tableThatTidemarkDidNotCreateIsNeverTaken() {
    w.db.execute("CREATE SCHEMA ods; CREATE TABLE ods.raw_inbound (id int)");
    assertThatThrownBy(() -> w.apply(ITEMS, "raw: {kind: staging, from: {source: in}}"))
        .hasMessageContaining("raw_inbound")
        .hasMessageContaining("did not create");
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1");
    w.db.execute("DROP TABLE ods.items; CREATE TABLE ods.items (id int)");
    assertThatThrownBy(() -> w.table("items").prepare()).hasMessageContaining("has lost its table");
    w.table("items").drop();
    assertThat(w.db.rows("SELECT count(*) FROM ods.items")).containsExactly("0");
  }

  @Test
  void driftWidensUnderViewsAndFillsOldRowsWithNoSumDisturbed() {
    w.apply(ITEMS, STORE_AND_MART);
    w.push("in", ",1,a,1", ",2,a,2");
    w.db.execute(
        """
        CREATE VIEW "one's" WITH (security_barrier) AS SELECT id, amount FROM ods.items WHERE team LIKE '%a';
        CREATE MATERIALIZED VIEW two AS SELECT id FROM "one's"; CREATE INDEX two_id ON two (id);
        GRANT SELECT ON "one's" TO pg_monitor; GRANT SELECT (id) ON two TO PUBLIC; COMMENT ON VIEW "one's" IS 'kept'""");
    w.enqueue("in", w.content("in", ",2,a,3"));
    w.columns.put("id", ColumnType.BIGINT);
    w.columns.put("region", ColumnType.TEXT);
    w.drift("in");
    w.push("in", ",5000000000,a,4,south");
    Delivery columns =
        w.opening(
            "in",
            Delivery.Kind.COLUMNS,
            ",1,changed,99,north",
            ",2,a,3,north",
            ",5000000000,a,4,south",
            ",7,a,7,east");
    assertThat(w.table("items").apply(List.of(columns, columns))).hasSize(1);
    w.settle();
    assertThat(w.rows("items"))
        .containsExactly("1,a,1,north", "2,a,3,north", "5000000000,a,4,south");
    assertThat(w.rows("totals")).containsExactly("a,8");
    assertThat(w.log("items")).contains("1,N,1,a,1,");
    assertThat(
            w.db.rows(
                """
                SELECT max(id), has_table_privilege('pg_monitor', '"one''s"', 'SELECT'),
                       has_column_privilege('pg_monitor', 'two', 'id', 'SELECT'),
                       obj_description('"one''s"'::regclass), to_regclass('two_id') FROM "one's\""""))
        .containsExactly("5000000000|t|t|kept|two_id");
  }

  @Test
  void rebuildShowsTheOldRowsUntilTheNewAreThere() {
    w.nullable = false;
    w.apply(ITEMS.replace("after, delete", "after"), STORE);
    w.push("in", ",1,a,1", ",2,a,2");
    w.db.execute(
        "CREATE VIEW mine AS SELECT team, amount FROM ods.items; CREATE INDEX by_amount ON ods.items (amount)");
    w.apply(
        ITEMS.replace("after, delete", "after"), "items: {key: team, from: {source: in}}", "items");
    assertThat(w.table("items").state().rebuilding()).isTrue();
    assertThat(w.rows("items")).hasSize(2);
    Delivery bad = w.opening("in", Delivery.Kind.OPENING, ",1,a,?x");
    assertThatThrownBy(() -> w.table("items").apply(List.of(bad))).hasMessageContaining("in.csv:1");
    assertThat(w.rows("items")).hasSize(2);
    w.table("items")
        .apply(List.of(w.opening("in", Delivery.Kind.OPENING, ",1,a,1", ",2,a,2", ",3,b,3")));
    assertThat(w.db.rows("SELECT *, to_regclass('ods.by_amount') IS NOT NULL FROM mine ORDER BY 1"))
        .containsExactly("a|2|t", "b|3|t");
    assertThat(w.table("items").state().head()).isEqualTo(1);
  }

  @Test
  void rebuildChangesTheKindOfAStore() {
    String source = Warehouse.source("in", "new");
    w.apply(source, "items: {kind: staging, from: {source: in}}");
    w.push("in", "N,1,a,1", "N,2,a,2");
    w.apply(source, "items: {kind: mart, key: team, from: {source: in}}", "items");
    w.settle();
    assertThat(w.db.rows("SELECT *, to_regclass('ods.items_inbound') FROM ods.items"))
        .containsExactly("a|3|2|");
  }

  @Test
  void dropWaitsForUsersViewsAndLeavesNothing() {
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1");
    w.db.execute("CREATE VIEW mine AS TABLE ods.items");
    assertThatThrownBy(() -> w.table("items").drop()).hasMessageContaining("public.mine");
    w.db.execute("DROP VIEW mine");
    w.table("items").drop();
    assertThat(
            w.db.rows(
                "SELECT to_regclass('ods.items'), (SELECT count(*) FROM tidemark.request), count(*) FROM tidemark.store"))
        .containsExactly("|0|0");
  }

  @Test
  void storeInAnotherDatabaseKeepsItsPositionThere() {
    TestDatabase other = TestPostgres.shared().newDatabase();
    w.connections = "dw: {url: '" + other.url() + "'}";
    w.apply(
        ITEMS,
        STORE_AND_MART.replace(
            "items: {from", "items: {connection: dw, table: '\"My Dw\".items', from"));
    w.push("in", ",1,a,1");
    w.push("in", ",1,a,5");
    assertThat(
            other.rows(
                "SELECT amount, (SELECT state #>> '{state,head}' FROM tidemark.store) FROM \"My Dw\".items"))
        .containsExactly("5|2");
    assertThat(w.rows("totals")).containsExactly("a,5");
  }

  @Test
  void figureThatAMartGainsIsSummedOverItsOldRows() {
    String mart = "totals: {kind: mart, key: team, from: {source: in}}";
    w.apply(Warehouse.source("in", "new"), mart);
    w.push("in", "N,1,a,1");
    w.columns.put("quantity", ColumnType.INTEGER);
    w.apply("in: {push: true, key: id, figures: [amount, quantity], images: [new]}", mart);
    w.push("in", "N,2,a,2,20");
    w.table("totals")
        .apply(List.of(w.opening("in", Delivery.Kind.COLUMNS, "N,1,a,1,10", "N,2,a,2,20")));
    assertThat(w.db.rows("TABLE ods.totals")).containsExactly("a|3|2|30");
  }

  @Test
  void widestStoreTakesRunsOfRequests() {
    IntStream.range(3, 800).forEach(i -> w.columns.put("n" + i, ColumnType.INTEGER));
    String rest = ",7".repeat(797);
    w.apply(Warehouse.source("in", "additive"), "items: {rule: sum, from: {source: in}}");
    w.enqueue("in", w.content("in", "A,1,a,1" + rest));
    w.push("in", "A,1,a,2" + rest);
    assertThat(w.rows("items")).containsExactly("1,a,3" + rest);
  }

  @Test
  void typesWithNoEqualityAndArrayKeysAreCompared() {
    w.columns.put("id", ColumnType.of("integer[]"));
    w.columns.put("team", ColumnType.of("json"));
    w.apply(ITEMS, STORE);
    for (String team : List.of("{}", "{}", "{\n}")) {
      BatchWriter batch = new BatchWriter(w.packages.of(UUID.randomUUID(), OptionalLong.empty()));
      String rows =
          "SELECT id, '%s'::json, 1::numeric FROM (VALUES ('{}'::int[]), (NULL)) v (id)"
              .formatted(team);
      w.databases
          .own()
          .transaction(
              "read",
              handle -> new Session(handle).stream(rows, row -> batch.add(RecordMode.AFTER, row)));
      w.load(
          "in",
          Content.changes(batch.finish(), w.catalog.source("in").shape(), Content.Keys.UNIQUE));
    }
    assertThat(w.table("items").log().after(0, 9))
        .extracting(Request::rows)
        .containsExactly(2L, 0L, 4L);
    RowQuery first =
        new RowQuery(false, Selection.ALL, 0, OptionalLong.of(1), RowQuery.Format.JSON, false);
    assertThat(w.show("items", first)).isEqualTo("[{\"id\":[],\"team\":{ },\"amount\":1}]\n");
  }

  @Test
  void userWithoutPrivilegesIsToldWhichToGrant() {
    TestDatabase other = TestPostgres.shared().newDatabase();
    other.execute("CREATE ROLE limited LOGIN; CREATE SCHEMA tidemark AUTHORIZATION limited");
    w.connections = "dw: {url: '" + other.url().replace("user=postgres", "user=limited") + "'}";
    assertThatThrownBy(() -> w.apply(ITEMS, "items: {connection: dw, from: {source: in}}"))
        .hasMessageContaining("CREATE on the database");
  }

  @Test
  void columnNamesStayText() {
    List<String> names = List.of("step", "a \"b\" %s ?", "tid", "shown", "c0");
    names.forEach(name -> w.columns.put(name, ColumnType.TEXT));
    w.apply(ITEMS, "items: {on_error: quarantine, from: {source: in}}");
    w.push("in", ",1,a,1,v,w,x,y,z", ",2,a,?,v,w,x,y,z");
    w.push("in", ",1,a,2,v,w,x,y,z", ",3,a,2,v,w,x,y,z");
    w.table("items").correct(1, Map.of("amount", Optional.of("3")));
    w.table("items").replay();
    assertThat(w.rows("items"))
        .containsExactly("1,a,2,v,w,x,y,z", "2,a,3,v,w,x,y,z", "3,a,2,v,w,x,y,z");
  }

  @Test
  void figureAtTheLowestValueOfItsTypeCanChangeAndGo() {
    w.columns.put("amount", ColumnType.SMALLINT);
    w.apply(
        ITEMS,
        "items: {from: {source: in}}, copy: {from: {store: items}}, sums: {kind: mart, key: [team], from: {store: copy}}");
    w.push("in", ",1,a,-32768", ",2,a,-32768", ",3,a,1");
    w.push("in", ",1,a,5");
    assertThat(w.rows("sums")).containsExactly("a,-32762");
    w.push("in", "D,2,,");
    assertThat(w.log("items")).endsWith("2,X,1,a,32768", "2,,1,a,5", "3,R,2,a,32768");
    assertThat(w.rows("copy")).containsExactly("1,a,5", "3,a,1");
    assertThat(w.rows("sums")).containsExactly("a,6");
    assertThatThrownBy(() -> w.table("items").rollback(1, (feed, number) -> true))
        .hasMessageContaining("request 2 changed a figure that had the lowest value");
  }
}
