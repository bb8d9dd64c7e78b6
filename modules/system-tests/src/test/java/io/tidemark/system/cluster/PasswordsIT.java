package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.HttpCalls;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PasswordsIT {
  private static final String SECRET = "s3cr3t";

  @Test
  void noPasswordReachesATableLogReplyOrMetric(@TempDir Path folder) throws IOException {
    try (TestPostgres server = new TestPostgres("fsync=off")) {
      TestDatabase admin = server.database("postgres");
      admin.execute("CREATE ROLE node LOGIN PASSWORD 'own-" + SECRET + "'");
      admin.execute("CREATE ROLE reader LOGIN PASSWORD 'source-" + SECRET + "'");
      admin.execute("CREATE DATABASE own OWNER node");
      admin.execute("CREATE TABLE item AS SELECT 1 AS id; GRANT SELECT ON item TO reader");
      Files.writeString(
          server.data().resolve("pg_hba.conf"),
          "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
      admin.execute("SELECT pg_reload_conf()");
      String url = "jdbc:postgresql://127.0.0.1:" + server.port();
      Launcher launcher =
          Nodes.launcher(folder).with("TIDEMARK_LOG", "debug").with("PW", "source-" + SECRET);
      List<String> seen = new ArrayList<>();

      Outcome refused = launcher.run("serve", "--db", url + "/own?user=node&password=no-" + SECRET);
      assertThat(refused.err()).contains("password authentication failed");
      seen.add(refused.toString());
      try (NodeProcess node =
          launcher.serve("--db", url + "/own?user=node&password=own-" + SECRET)) {
        HttpCalls http = node.awaitReady().http();
        String configuration =
            """
            connections: {erp: {url: "%s/postgres", user: reader, password: "%s"}}
            sources: {item: {connection: erp, table: item, key: [id]}}
            stores: {item: {from: {source: item}}}""";
        seen.add(Nodes.apply(http, configuration.formatted(url, "source-" + SECRET)).body());
        seen.add(Nodes.apply(http, configuration.formatted(url, "${PW}")).succeeded().body());
        seen.add(node.cli().succeed("load").toString());

        admin.execute(
            """
            ALTER ROLE reader PASSWORD 'changed';
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = 'reader'""");
        Nodes.until(
            "a load fails for the password",
            () -> {
              Outcome load = node.cli().run("load");
              seen.add(load.toString());
              return load.err().contains("password authentication failed");
            });
        Stream.of("/v1/status", "/v1/definitions", "/v1/db-url", "/v1/audit", "/metrics")
            .forEach(path -> seen.add(http.get(path).succeeded().body()));
        seen.add(everyRow(server.database("own")));
        server.crash();
        seen.add(http.get("/v1/status").body());
        node.kill();
        seen.add(node.log());
        server.start();
      }
      assertThat(String.join("\n", seen)).contains("request-completed").doesNotContain(SECRET);
    }
  }

  private static String everyRow(TestDatabase database) {
    List<String> rows = new ArrayList<>();
    for (String table : database.rows("SELECT relid::regclass FROM pg_stat_user_tables")) {
      rows.addAll(database.rows("SELECT t::text FROM " + table + " t"));
    }
    rows.addAll(
        database.rows("SELECT encode(event_payload, 'escape') FROM tidemark.event_journal"));
    return String.join("\n", rows);
  }
}
