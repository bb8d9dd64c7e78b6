package io.tidemark.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.model.json.Json;
import io.tidemark.server.node.Node;
import io.tidemark.server.node.NodeSettings;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands against a real node. */
class CommandsTest {
  private static final String TABLE =
      """
      connections: {erp: {url: "%s"}}
      sources: {@: {connection: erp, table: public.@, figures: [amount], delta: {field: changed}}}
      stores: {@: {from: {source: @}}, @_sum: {kind: mart, key: [team], from: {store: @}}}""";
  private static final String PUSHED =
      """
      sources: {@: {push: true, key: [id], figures: [amount], fields: {id: integer, amount: integer}}}
      stores: {@: {from: {source: @}, on_error: %s}}""";

  @TempDir static Path folder;
  private static TestDatabase database;
  private static Node node;

  @BeforeAll
  static void start() {
    database = TestPostgres.shared().newDatabase();
    node = Node.start(NodeSettings.forOneCommand(Optional.of(database.url()), folder));
  }

  @AfterAll
  static void stop() {
    node.close();
  }

  @Test
  void tableIsLoadedShownVerifiedAndRepaired() throws IOException {
    table("items");
    JsonNode request =
        json("--json load items --mode init --select team=a --select team=b..b").get(0);
    assertThat(request.toString())
        .startsWith("{\"source\":\"items\",\"request\":1,\"mode\":\"init\",\"rows\":3,");
    assertThat(json("load items --json").findValues("rows")).allMatch(rows -> rows.asLong() == 0);
    assertThat(out("show items_sum --format csv").lines()).element(1).asString().startsWith("a,3");
    assertThat(out("show items --select id=2.. --limit 1").lines())
        .hasSize(2)
        .last()
        .asString()
        .startsWith(" 2  a");
    assertThat(json("show items --change-log --json").findValuesAsText("recordmode"))
        .containsOnly("N");
    assertThat(out("status items"))
        .contains("source items: idle", "store items: no lag", "guarantee");
    assertThat(out("requests items")).contains("init");
    assertThat(json("pointer items --json").get("pointer")).isNotEmpty();

    database.execute("DELETE FROM public.items WHERE id = 2");
    assertThat(run("verify items").endsWith(1).out()).contains("id=2", "1 extra");
    run("verify items --repair").endsWith(0);
    assertThat(database.rows("SELECT sum(amount) FROM ods.items_sum")).containsExactly("5");
    assertThat(out("apply " + folder.resolve("items.yaml") + " --rebuild items"))
        .contains("sees inserts, updates", "tidemark load");
  }

  @Test
  void sourceThatCannotStartHoldsUpNoOther() throws IOException {
    table("second");
    Run run = run("load absent second --no-wait --json").endsWith(2);
    assertThat(run.err()).contains("no source \"absent\"");
    assertThat(Json.read(run.out(), JsonNode.class).findValuesAsText("source"))
        .containsExactly("second");
    assertThat(run("load absent second").endsWith(2).out()).contains("second");
    assertThat(database.rows("SELECT sum(amount) FROM ods.second_sum")).containsExactly("15");
  }

  @Test
  void bareResumeFindsWhicheverIsPaused() throws IOException {
    apply(PUSHED.formatted("stop"), "orders");
    assertThat(out("pause orders")).contains("source \"orders\"");
    assertThat(out("resume orders")).contains("source").doesNotContain("store");
    push("orders", "1,10").endsWith(0);
    push("orders", "1,30").endsWith(0);
    run("rollback orders --to 1").endsWith(0);
    assertThat(push("orders", "2,5").endsWith(0).err()).contains("store \"orders\" is paused");
    assertThat(database.rows("SELECT sum(amount) FROM ods.orders")).containsExactly("10");

    assertThat(out("resume orders")).contains("store").doesNotContain("source");
    assertThat(database.rows("SELECT sum(amount) FROM ods.orders")).containsExactly("35");
    assertThat(out("repeat orders")).contains("from request 3");
    assertThat(out("repeat orders --request 2")).contains("from request 2");
  }

  @Test
  void failedStoreIsNamedAndItsRequestCanBeSkipped() throws IOException {
    apply(PUSHED.formatted("stop"), "checked");
    database.execute("ALTER TABLE ods.checked ADD CHECK (amount > 0)");
    push("checked", "1,1").endsWith(0);
    assertThat(push("checked", "2,-1").endsWith(1).err()).contains("store \"checked\" failed");
    run("resume checked --skip 2").endsWith(0);
    push("checked", "3,4").endsWith(0);
    assertThat(database.rows("SELECT sum(amount) FROM ods.checked")).containsExactly("5");
  }

  @Test
  void quarantinedRowsAreCorrectedOrDiscarded() throws IOException {
    apply(PUSHED.formatted("quarantine"), "rough");
    assertThat(push("rough", "1,1\n2,two\n3,three").endsWith(0).err())
        .contains("2 rows in quarantine");
    List<String> ids =
        json("errors rough --json").valueStream().map(row -> row.get("id").asText()).toList();
    run("errors correct rough " + ids.get(0) + " amount=2").endsWith(0);
    run("errors discard rough").endsWith(2);
    run("errors discard rough " + ids.get(1)).endsWith(0);
    assertThat(out("errors replay rough")).contains("1 row applied");
    assertThat(database.rows("SELECT sum(amount) FROM ods.rough")).containsExactly("3");
    assertThat(out("drop store rough")).contains("drop    store rough");
  }

  @Test
  void tokensAndMembersAreListed() {
    String token = out("token create viewer --scope read").strip();
    assertThat(json("cluster members --json --token " + token).findValuesAsText("status"))
        .containsExactly("Up");
    assertThat(run("token list --token " + token).endsWith(1).err())
        .contains("lacks the scope admin");
    assertThat(out("token list")).contains("viewer").doesNotContain(token);
    run("token revoke viewer").endsWith(0);
    assertThat(run("cancel any --token " + token).endsWith(1).err())
        .contains("does not know this token");
    assertThat(out("audit")).contains("DELETE /v1/tokens/viewer");
  }

  @Test
  void runLoadsEverySourceAndPrintsTheTotals() throws IOException {
    Files.writeString(folder.resolve("costs.csv"), "id,team,amount\n1,a,2\n2,a,3\n");
    Path file =
        Files.writeString(
            folder.resolve("run.yaml"),
            """
            sources:
              costs: {files: costs.csv, images: [new], figures: [amount], fields: {team: text, amount: integer}}
              live: {push: true, key: [id], fields: {id: integer}}
            stores: {totals: {kind: mart, key: [team], from: {source: costs}}}""");
    String command = "run " + file + " --db " + TestPostgres.shared().newDatabase().url();
    assertThat(out(command)).contains("totals:").containsPattern("\na +5").doesNotContain("live");
  }

  @Test
  void verifyNamesAStoreThatCannotApplyWhatWaits() throws IOException {
    table("stuck");
    run("load stuck").endsWith(0);
    database.execute(
        "ALTER TABLE ods.stuck ADD CHECK (amount < 9); UPDATE public.stuck SET amount = 9");
    run("load stuck").endsWith(1);
    assertThat(run("verify stuck --repair").endsWith(1).err()).contains("store \"stuck\" failed");
    run("verify stuck_sum").endsWith(0);
  }

  @Test
  void clientCommandLoadsNoLibraryThatIsSlowToStart() throws Exception {
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "status",
                "--url",
                node.url(),
                "--token",
                node.token())
            .start();
    String classes = new String(java.getInputStream().readAllBytes(), UTF_8);
    assertThat(java.waitFor()).isZero();
    assertThat(classes)
        .contains("StatusView")
        .doesNotContain("org.apache.pekko.", "jackson.databind.", "picocli.CommandLine");
  }

  private static void table(String name) throws IOException {
    database.execute(
        """
        CREATE TABLE @ (id int PRIMARY KEY, team text, amount int, changed timestamptz DEFAULT now());
        INSERT INTO @ VALUES (1, 'a', 1), (2, 'a', 2), (3, 'b', 4), (4, 'c', 8)"""
            .replace("@", name));
    apply(TABLE.formatted(database.url()), name);
  }

  private static void apply(String text, String name) throws IOException {
    Path file = Files.writeString(folder.resolve(name + ".yaml"), text.replace("@", name));
    assertThat(out("apply " + file + " --dry-run")).contains("add     store " + name, "dry run");
    run("apply " + file).endsWith(0);
  }

  private static Run push(String source, String rows) {
    return Run.of(environment(), "id,amount\n" + rows + "\n", "push", source, "-");
  }

  private static JsonNode json(String line) {
    return Json.read(out(line), JsonNode.class);
  }

  private static String out(String line) {
    return run(line).endsWith(0).out();
  }

  private static Run run(String line) {
    return Run.of(environment(), "", line.split(" ", -1));
  }

  private static Map<String, String> environment() {
    return Map.of("TIDEMARK_URL", node.url(), "TIDEMARK_TOKEN", node.token());
  }
}
