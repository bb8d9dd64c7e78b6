package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(value = "hasPgDump", disabledReason = "needs an installed PostgreSQL, for pg_dump")
class RestoreIT {
  private static final String SUM = "SELECT sum(amount) FROM ods.%s";

  @Test
  void restoredClusterCatchesUpAndAStoreThatIsAheadIsRebuilt(@TempDir Path folder)
      throws IOException {
    TestPostgres server = TestPostgres.shared();
    TestDatabase admin = server.database("postgres");
    TestDatabase source = server.newDatabase();
    TestDatabase far = server.newDatabase();
    admin.execute("CREATE DATABASE live");
    source.execute(
        "CREATE TABLE item (id serial PRIMARY KEY, amount integer, at timestamptz DEFAULT now())");
    Files.writeString(
        folder.resolve("t.yaml"),
        """
        connections: {erp: {url: "%s"}, far: {url: "%s"}}
        sources: {item: {connection: erp, table: item, figures: [amount], images: [new], delta: {field: at}}}
        stores:
          near: {kind: mart, key: [id], from: {source: item}}
          far: {kind: mart, key: [id], connection: far, from: {source: item}}"""
            .formatted(source.url(), far.url()));
    Launcher launcher = Nodes.launcher(folder);
    String dump = folder.resolve("tidemark.dump").toString();
    try (NodeProcess node = launcher.serve("--db", server.database("live").url()).awaitReady()) {
      node.cli().succeed("apply", "t.yaml");
      source.execute("INSERT INTO item (amount) VALUES (1)");
      node.cli().succeed("load");
      Processes.succeed("pg_dump", "--format=custom", "--file=" + dump, uri(server, "live"));
      source.execute("INSERT INTO item (amount) VALUES (10)");
      node.cli().succeed("load");
    }
    source.execute("INSERT INTO item (amount) VALUES (100)");

    admin.execute("CREATE DATABASE restored");
    Processes.succeed("pg_restore", "--dbname=" + uri(server, "restored"), dump);
    TestDatabase restored = server.database("restored");
    try (NodeProcess node = launcher.serve("--db", restored.url()).awaitReady()) {
      // The second load takes the source past the store's position, with another history.
      for (int load = 0; load < 2; load++) {
        assertThat(node.cli().run("load").err()).contains("restored", "--rebuild far");
        source.execute("INSERT INTO item (amount) VALUES (1000)");
      }
      assertThat(restored.rows(SUM.formatted("near"))).containsExactly("1111");
      assertThat(far.rows(SUM.formatted("far"))).containsExactly("11");

      node.cli().succeed("apply", "t.yaml", "--rebuild", "far");
      node.cli().succeed("load");
      assertThat(restored.rows(SUM.formatted("near"))).containsExactly("2111");
      assertThat(far.rows(SUM.formatted("far"))).containsExactly("2111");
    }
  }

  private static String uri(TestPostgres server, String database) {
    return server.database(database).url().substring("jdbc:".length());
  }

  static boolean hasPgDump() {
    return Files.exists(Path.of("/usr/lib/postgresql")) && !Boolean.getBoolean("postgres.bundled");
  }
}
