package io.tidemark.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.testing.Ports;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartUpIT {
  private static final String ADDED =
      """
      sources:
        costs: {push: true, key: [id], figures: [amount], images: [additive], fields: {id: integer, amount: integer}}
      stores:
        costs: {rule: sum, from: {source: costs}}
      """;

  @TempDir Path folder;
  private Launcher tidemark;

  @BeforeEach
  void findLauncher() {
    tidemark = Installation.shared().launcher(folder);
  }

  @Test
  void embeddedNodeKeepsItsSumsAndItsPortThroughKills() throws IOException {
    Files.writeString(folder.resolve("tidemark.yaml"), ADDED);
    Files.writeString(folder.resolve("ten.csv"), "recordmode,id,amount\nA,1,10\n");
    try (NodeProcess node = tidemark.serve("tidemark.yaml").awaitReady()) {
      node.cli().succeed("apply", "tidemark.yaml");
      String databaseUrl = node.cli().succeed("db-url").out();
      node.cli().succeed("push", "costs", "ten.csv");

      node.kill();
      node.restart().awaitReady().cli().succeed("push", "costs", "ten.csv");
      node.kill();
      database().destroyForcibly();
      node.restart().awaitReady().cli().succeed("push", "costs", "ten.csv");

      assertThat(node.cli().succeed("show", "costs", "--format", "csv").out().lines())
          .containsExactly("id,amount", "1,30");
      assertThat(node.cli().succeed("db-url").out()).isEqualTo(databaseUrl);
    }
  }

  @Test
  void nodeKeepsItsDataFolderToItselfAndStopsItsDatabaseOnSigterm() throws IOException {
    try (NodeProcess node = tidemark.serve().awaitReady()) {
      Outcome second = tidemark.run("serve", "--http", "127.0.0.1:0");

      assertRefused(second, "Another Tidemark node is using the data folder");
      assertThat(Files.getPosixFilePermissions(folder.resolve(".tidemark/token")))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
      assertThat(node.http().get("/v1/status").status()).isEqualTo(401);
      node.cli().succeed("status");

      assertThat(node.stop()).isIn(0, 128 + 15);
      assertThat(folder.resolve(".tidemark/postgres/data/postmaster.pid")).doesNotExist();
      assertThat(node.log()).doesNotContain("ERROR", "\tat ");
    }
  }

  @Test
  void busyPortIsNamedAndNothingIsMade() throws IOException {
    try (ServerSocket busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + busy.getLocalPort();

      assertRefused(tidemark.run("serve", "--http", address), address);
      assertRefused(tidemark.run("serve", "--http", "127.0.0.1:0", "--cluster", address), address);
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void unusableDatabaseIsNamedWithoutItsPasswordAndNothingIsMade() {
    String server = "127.0.0.1:" + Ports.free();
    for (String path : List.of("/erp", "/not/a/name")) {
      String url = "jdbc:postgresql://" + server + path + "?user=ann&password=hunter2";

      Outcome outcome = tidemark.run("serve", "--http", "127.0.0.1:0", "--db", url);

      assertRefused(outcome, server);
      assertThat(outcome.err()).doesNotContain("hunter2");
      assertThat(folder).isEmptyDirectory();
    }
  }

  @Test
  void wrongFileIsRefusedBeforeAnythingIsMade() throws IOException {
    Files.writeString(folder.resolve("tidemark.yaml"), ADDED.replace("figures", "figurs"));

    assertRefused(tidemark.run("run", "tidemark.yaml"), "figurs");
    assertThat(folder.resolve(".tidemark")).doesNotExist();
  }

  @Test
  void missingTableIsNamedAndNoStoreIsMade() throws IOException {
    TestDatabase database = TestPostgres.shared().newDatabase();
    Files.writeString(
        folder.resolve("tidemark.yaml"),
        """
        connections: {erp: {url: "%s"}}
        sources: {items: {connection: erp, table: no_such_table}}
        stores: {items: {from: {source: items}}}
        """
            .formatted(database.url()));

    assertRefused(tidemark.run("run", "tidemark.yaml", "--db", database.url()), "no_such_table");
    assertThat(database.rows("SELECT to_regclass('ods.items')")).containsExactly("");
  }

  @Test
  void brokenSettingsFileIsNamed() throws IOException {
    Files.writeString(folder.resolve("node.conf"), "pekko {");

    assertRefused(
        tidemark.with("TIDEMARK_CONFIG", "node.conf").run("serve", "--http", "127.0.0.1:0"),
        "node.conf");
  }

  private ProcessHandle database() throws IOException {
    Path pidFile = folder.resolve(".tidemark/postgres/data/postmaster.pid");
    return ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0))).orElseThrow();
  }

  private static void assertRefused(Outcome outcome, String cause) {
    assertThat(outcome.status()).as(outcome.err()).isIn(1, 2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(cause).doesNotContain("\tat ", "Exception");
    assertThat(outcome.err().lines()).hasSizeLessThanOrEqualTo(3);
  }
}
