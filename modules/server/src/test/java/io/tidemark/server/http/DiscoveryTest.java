package io.tidemark.server.http;

import static io.tidemark.server.http.ServedNode.DATABASE;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.client.api.Replies;
import io.tidemark.model.configuration.ConfigurationReader;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestMariaDb;
import io.tidemark.testing.TestPostgres;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What discover prints is applied and loaded as it is. */
class DiscoveryTest {
  @Test
  void everyKindOfTableLoadsAsPrinted() {
    TestDatabase source = TestPostgres.shared().newDatabase();
    source.execute(
        """
        CREATE TABLE d_items (id int PRIMARY KEY, amount numeric(15,2), unit_price numeric(9,2), changed_at timestamptz DEFAULT now());
        INSERT INTO d_items VALUES (1, 10, 2);
        CREATE TABLE d_users (id serial PRIMARY KEY, name text, created_at timestamptz DEFAULT now(), password_changed_at timestamptz);
        INSERT INTO d_users (name) VALUES ('a');
        CREATE TABLE d_keyless (team text, amount numeric);
        INSERT INTO d_keyless VALUES ('a', 1), ('a', 1), (NULL, 5);
        CREATE TABLE d_numbers (amount numeric);
        INSERT INTO d_numbers VALUES (1), (1);
        CREATE TABLE d_log (request text, body json);
        INSERT INTO d_log VALUES ('r', '{}');
        CREATE TABLE d_long AS SELECT string_agg(md5(n::text), '') AS note FROM generate_series(1, 500) n;
        CREATE TABLE d_unique (code text NOT NULL UNIQUE, note text);
        CREATE TABLE "d odd: ""#\nstores: x" ("a, b]" int PRIMARY KEY, "null" text, "x\n    schedule: 1s" text, "Updated At" timestamp);
        INSERT INTO "d odd: ""#\nstores: x" VALUES (1, 'n', 'x', now());
        CREATE SCHEMA "Other";
        CREATE TABLE "Other".d_items (id int PRIMARY KEY) PARTITION BY HASH (id);
        CREATE TABLE "Other".d_part PARTITION OF "Other".d_items FOR VALUES WITH (MODULUS 1, REMAINDER 0);
        CREATE VIEW d_view AS SELECT 1 AS one;
        CREATE TABLE d_empty ();
        """);
    String printed = discover(Map.of("target", source.url()));
    List<String> names = applyAndLoad(printed);
    assertThat(names)
        .containsExactlyInAnyOrder(
            "d_items",
            "d_users",
            "d_keyless",
            "d_numbers",
            "d_log",
            "d_long",
            "d_unique",
            "d_odd_stores_x",
            "Other_d_items");
    assertThat(printed)
        .contains(
            "figures: [amount] ",
            "\n    delta: {field: changed_at}",
            "# delta: {field: created_at}",
            "key: [code]",
            "d_empty is left out")
        .contains("CREATE INDEX CONCURRENTLY ON public.d_items (\"changed_at\");")
        .doesNotContain("\n    schedule");

    source.execute("UPDATE d_users SET name = 'b'; DELETE FROM d_keyless WHERE team IS NULL");
    names.forEach(DiscoveryTest::load);
    assertThat(DATABASE.rows("SELECT name FROM ods.d_users")).containsExactly("b");
    assertThat(DATABASE.rows("SELECT team, amount, _rows FROM ods.d_keyless"))
        .containsExactly("a|2|2");
    assertThat(DATABASE.rows("SELECT \"a, b]\", \"null\" FROM ods.d_odd_stores_x"))
        .containsExactly("1|n");
    assertThat(discover(Map.of("target", source.url(), "pattern", "public.d_v*, D_UNIQUE")))
        .contains("  d_view:", "  d_unique:")
        .doesNotContain("d_items");
  }

  @Test
  void postgresTriggersRecordDeletesNewKeysAndTruncation() {
    TestDatabase source = TestPostgres.shared().newDatabase();
    String table = "\"d $body$ pg\"";
    source.execute(
        "CREATE TABLE "
            + table
            + " (id serial, \"old\" text, amount int, updated_at timestamptz DEFAULT now(), PRIMARY KEY (id, \"old\"))");
    deletesArrive(source, table, "d_body_pg");
    source.execute("TRUNCATE " + table);
    load("d_body_pg");
    assertThat(DATABASE.rows("SELECT id FROM ods.d_body_pg")).isEmpty();
  }

  @Test
  void mariaDbTriggersRecordDeletesAndNewKeys() {
    TestMariaDb.shared().database("mysql").execute("CREATE DATABASE shop");
    TestDatabase source = TestMariaDb.shared().database("shop");
    source.execute(
        """
        CREATE TABLE `d maria` (id int AUTO_INCREMENT, `old` varbinary(9), amount int, xmin int, place point,
          touched timestamp(6) NOT NULL DEFAULT now(6) ON UPDATE now(6), PRIMARY KEY (id, `old`))
        """);
    deletesArrive(source, "`d maria`", "d_maria");
  }

  @Test
  void readerAndWriterNeedNoFurtherGrants() {
    TestDatabase owner = TestPostgres.shared().newDatabase();
    owner.execute(
        """
        CREATE ROLE d_reader LOGIN;
        CREATE ROLE d_writer;
        CREATE TABLE d_granted (id int PRIMARY KEY);
        CREATE TABLE d_private (id int PRIMARY KEY);
        INSERT INTO d_granted VALUES (7);
        GRANT SELECT ON d_granted TO d_reader;
        GRANT DELETE ON d_granted TO d_writer;
        """);
    TestDatabase reader = new TestDatabase(owner.url().replace("user=postgres", "user=d_reader"));
    assertThat(discover(Map.of("target", reader.url())))
        .contains("  d_granted:", "# public.d_private is left out")
        .doesNotContain("  d_private:");

    owner.execute(
        discover(Map.of("target", reader.url(), "pattern", "d_granted", "deletesDdl", true)));
    owner.execute("SET ROLE d_writer; DELETE FROM d_granted");
    assertThat(reader.rows("SELECT id FROM d_granted_deleted_keys")).containsExactly("7");
  }

  private static void deletesArrive(TestDatabase source, String table, String name) {
    source.execute(
        "INSERT INTO "
            + table
            + " (id, old, amount) VALUES (1, 'a', 1), (2, 'a', 20), (3, 'a', 300)");
    source.execute(discover(Map.of("target", source.url(), "deletesDdl", true)));
    String printed = discover(Map.of("target", source.url()));
    assertThat(printed).contains("\n    deletes: {table: ");
    assertThat(applyAndLoad(printed)).containsExactly(name);
    source.execute("DELETE FROM " + table + " WHERE id = 1");
    source.execute(
        "UPDATE "
            + table
            + " SET id = 4"
            + (name.equals("d_maria") ? "" : ", updated_at = now()")
            + " WHERE id = 2");
    load(name);
    assertThat(DATABASE.rows("SELECT id, amount FROM ods." + name + " ORDER BY id"))
        .containsExactly("3|300", "4|20");
  }

  @Test
  void filesLoadAsPrinted(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("d_sales_1.csv"), "Order ID;Net amount;Zip\n1;10;01234\n");
    Files.writeString(folder.resolve("d_sales_2.csv"), "Order ID;Net amount;Zip\n2;2,50;99999\n");
    Files.writeString(
        folder.resolve("d lines [1].csv"), "order_no,line,amount\n1,1,1.5\n1,2,2.5\n");
    Files.writeString(
        folder.resolve("d_images.csv"), "recordmode,order_no,amount\n,1,1.5\nX,1,-1.5\n");
    for (String target : List.of("d_sales_*.csv", "d lines [1].csv", "d_images.csv")) {
      applyAndLoad(discover(Map.of("target", folder + "/" + target)));
    }
    assertThat(DATABASE.rows("SELECT sum(\"Net amount\"), min(\"Zip\") FROM ods.d_sales"))
        .containsExactly("12.50|01234");
    assertThat(DATABASE.rows("SELECT sum(amount) FROM ods.d_lines_1")).containsExactly("4.0");
    assertThat(DATABASE.rows("SELECT count(*) FROM ods.d_images_inbound")).containsExactly("2");
  }

  @Test
  void passwordReachesNoReplyAndNoAuditEntry() {
    TestDatabase source = TestPostgres.shared().newDatabase();
    source.execute("CREATE TABLE d_secret (id int PRIMARY KEY)");
    String url = source.url() + "&password=hush;hush&sslpassword=hush2";
    assertThat(discover(Map.of("target", url)))
        .contains("_PASSWORD}\"", "_SECRET_1}")
        .doesNotContain("hush");
    for (String wrong :
        List.of(
            url.replace("?", "x?"),
            url.replace("jdbc:", ""),
            url.replace("//", "//me:hush3@"),
            "jdbc:none:x;pwd={hush;hush}")) {
      HttpResponse<String> reply =
          ServedNode.call("POST /v1/discoveries", Json.write(Map.of("target", wrong)));
      assertThat(reply.statusCode()).isNotIn(200, 500);
      assertThat(reply.body()).doesNotContain("hush");
    }
    assertThat(ServedNode.call("GET /v1/audit", "").body())
        .contains("/v1/discoveries")
        .doesNotContain("hush");
  }

  private static String discover(Map<String, Object> call) {
    HttpResponse<String> reply = ServedNode.call("POST /v1/discoveries", Json.write(call));
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return Json.read(reply.body(), Replies.Discovered.class).text();
  }

  private static List<String> applyAndLoad(String printed) {
    ServedNode.apply(printed);
    List<String> names =
        List.copyOf(ConfigurationReader.read(printed, Path.of("found.yaml")).sources().keySet());
    names.forEach(DiscoveryTest::load);
    return names;
  }

  private static void load(String source) {
    String reply = ServedNode.call("POST /v1/sources/" + source + "/loads?wait=50", "").body();
    LoadReport report = Json.read(reply, LoadReport.class);
    assertThat(report.state()).as(reply).isEqualTo(LoadReport.State.DONE);
    assertThat(report.stores())
        .as(reply)
        .extracting(StoreOutcome::state)
        .containsExactly(StoreOutcome.State.CURRENT);
  }
}
