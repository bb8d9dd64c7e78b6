package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.postgres.Folders;
import io.tidemark.system.Installation;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.HttpCalls;
import io.tidemark.testing.process.NodeProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Three nodes on default settings, with nine sources that are polled each second. */
class ClusterIT {
  private static final int SOURCES = 9;
  private static final Duration FAILOVER = Duration.ofSeconds(20);
  private static TestDatabase own;
  private static TestDatabase source;
  private static Nodes nodes;
  private static int ticks;

  @BeforeAll
  static void startAllAtOnce() throws IOException {
    own = TestPostgres.shared().newDatabase();
    source = TestPostgres.shared().newDatabase();
    source.execute("CREATE TABLE tick (id integer PRIMARY KEY, at timestamptz DEFAULT now())");
    Path folder = Path.of("target/cluster").toAbsolutePath();
    Folders.delete(folder);
    nodes = new Nodes(folder, own.url(), 3, "");
    nodes.restore();
    String configuration =
        """
        connections:
          db: {url: "%s"}
        sources:
          pushed: {push: true, images: [additive], key: [pusher], figures: [amount],
            fields: {pusher: text, number: integer, amount: integer}}
        %s
        stores:
          pushed: {rule: sum, from: {source: pushed}}
        %s"""
            .formatted(
                source.url(),
                Nodes.numbered(
                    SOURCES,
                    "  s#: {connection: db, table: tick, delta: {field: at}, schedule: 1s}",
                    "\n"),
                Nodes.numbered(SOURCES, "  s#: {from: {source: s#}}", "\n"));
    Nodes.apply(nodes.get(0).http(), configuration).succeeded();
  }

  @BeforeEach
  void restore() {
    nodes.restore();
    awaitSchedules();
  }

  @AfterAll
  static void stop() throws IOException {
    nodes.close();
  }

  @Test
  void workSpreadsOverAllNodesAndAnyNodeAnswersAnyCall() {
    Nodes.until("each node has sources", () -> hosts("sources").size() == 3);
    Nodes.until("each node has stores", () -> hosts("stores").size() == 3);
    for (NodeProcess node : nodes.all()) {
      HttpCalls http = node.http();
      Consumer<String> post = path -> http.json("POST", "/v1/" + path, "").succeeded();
      JsonNode load = Nodes.json(http.json("POST", "/v1/sources/s0/loads?wait=60", "{}"));
      assertThat(load.get("state").asText()).isEqualToIgnoringCase("done");
      List.of("pause", "cancel", "resume").forEach(verb -> post.accept("sources/s0/" + verb));
      http.json("DELETE", "/v1/sources/s1/pointer", "").succeeded();
      assertThat(http.get("/v1/sources/s0/loads/" + UUID.randomUUID()).status()).isEqualTo(404);
      assertThat(http.json("POST", "/v1/stores/s0/verifications?wait=60", "{}").status())
          .isEqualTo(200);

      String subscriber = "/v1/stores/s0/subscribers/any";
      http.json("PUT", subscriber, "{\"init\": true}").succeeded();
      for (int parcel = 0; parcel < 2; parcel++) {
        String request =
            http.json("POST", subscriber + "/fetch?wait=60", "").header("Tidemark-Request");
        http.json("POST", subscriber + "/confirm/" + request + "/1", "").succeeded();
        awaitSchedules();
        if (parcel == 1) {
          http.json("POST", subscriber + "/repeat", "{\"from\": " + request + "}").succeeded();
        }
      }
      http.json("DELETE", subscriber, "").succeeded();
      assertThat(node.log()).doesNotContainPattern("(?i)serializ");
    }
    assertThat(own.rows("SELECT pid FROM pg_stat_activity WHERE datname = current_database()"))
        .hasSizeLessThanOrEqualTo(3 * 19 + 1);
  }

  @Test
  void rollingRestartLosesNoAcknowledgedPush() {
    Pusher pusher = new Pusher("pushed", nodes);
    try (Crew crew = new Crew()) {
      crew.repeat("pusher", 20, pusher);
      for (NodeProcess node : nodes.all()) {
        long before = pusher.acknowledged();
        int logged = node.log().length();
        assertThat(node.stop()).isEqualTo(143);
        assertThat(node.log().substring(logged))
            .as("it leaves, and is not thrown out")
            .doesNotContain("UNREACHABLE", "no longer");
        nodes.restore();
        Nodes.until("pushes are taken", () -> pusher.acknowledged() > before);
      }
      Nodes.until("the last push is acknowledged", pusher::finish);
      crew.check();
    }
    List<String> sum = List.of(Long.toString(pusher.acknowledged() * Pusher.ROWS));
    Nodes.until("the sum is exact", () -> own.rows("SELECT amount FROM ods.pushed").equals(sum));
  }

  @Test
  void schedulesRunAgainSoonAfterTheOldestIsKilledDownToOneNode() {
    killAndTimeFailover(nodes.oldest());
    killAndTimeFailover(nodes.oldest());
  }

  @Test
  void ofTwoNodesTheYoungerMayDie() {
    int oldest = nodes.oldest();
    int leaver = (oldest + 1) % 3;
    nodes.get(oldest).cli().succeed("cluster", "leave", nodes.address(leaver));
    assertThat(nodes.get(leaver).awaitExit()).isZero();
    Nodes.awaitCluster(nodes.all().stream().filter(NodeProcess::alive).toList());
    killAndTimeFailover((oldest + 2) % 3);
  }

  @Test
  void nodeThatIsDeclaredDownExits() {
    nodes.get(0).cli().succeed("cluster", "down", nodes.address(2));
    assertThat(nodes.get(2).awaitExit()).isEqualTo(1);
    Nodes.awaitCluster(nodes.all().subList(0, 2));
    awaitSchedules();
  }

  @Test
  void oneClusterFormsAgainAfterAllWereKilled() {
    nodes.all().forEach(NodeProcess::kill);
    nodes.restore();
    awaitSchedules();
    assertThat(own.rows("SELECT uid FROM tidemark.node")).hasSize(3);
  }

  @Test
  void alertRulesNameOnlyMetricsThatNodesHave() throws IOException {
    String rules = Files.readString(Installation.shared().home().resolve("deploy/alerts.yaml"));
    List<String> named =
        Pattern.compile("tidemark_\\w+").matcher(rules).results().map(MatchResult::group).toList();
    HttpCalls http = nodes.get(0).http();
    http.json("POST", "/v1/stores/s0/verifications?wait=60", "{}").succeeded();
    source.execute("ALTER TABLE tick RENAME TO away");
    assertThat(nodes.get(0).cli().run("load", "s0").status()).isNotZero();
    source.execute("ALTER TABLE away RENAME TO tick");
    List<String> metrics =
        nodes.all().stream()
            .flatMap(node -> node.http().get("/metrics").body().lines())
            .map(line -> line.replaceFirst("[{ ].*", ""))
            .toList();
    for (int number = 0; number < SOURCES; number++) {
      http.json("POST", "/v1/sources/s" + number + "/resume", "").succeeded();
    }
    assertThat(metrics).containsAll(named);
  }

  private static void killAndTimeFailover(int node) {
    Instant killed = Instant.now();
    nodes.get(node).kill();
    Nodes.awaitCluster(nodes.all().stream().filter(NodeProcess::alive).toList());
    awaitSchedules();
    Duration failover = Duration.between(killed, Instant.now());
    System.out.printf("Failover took %d ms%n", failover.toMillis());
    assertThat(failover).isLessThan(FAILOVER);
  }

  private static void awaitSchedules() {
    source.execute("INSERT INTO tick VALUES (" + ++ticks + ")");
    String arrived =
        Nodes.numbered(SOURCES, "SELECT FROM ods.s# WHERE id = " + ticks, " UNION ALL ");
    Nodes.until(
        "every store has the new row",
        () ->
            own.rows("SELECT count(*) FROM (" + arrived + ") stores")
                .equals(List.of(Integer.toString(SOURCES))));
  }

  private static Set<String> hosts(String kind) {
    Set<String> hosts = new HashSet<>();
    Nodes.json(nodes.get(0).http().get("/v1/status"))
        .get(kind)
        .forEach(feed -> hosts.add(feed.get("node").asText()));
    hosts.remove("");
    return hosts;
  }
}
