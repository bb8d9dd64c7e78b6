package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.postgres.Folders;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.HttpCalls;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "thousand", matches = ".*", disabledReason = "takes minutes")
class ThousandSourcesIT {
  private static final int SOURCES = 1000;
  private static final Duration PERIOD = Duration.ofSeconds(30);
  private static final Duration SLACK = Duration.ofSeconds(5);

  @Test
  void thousandSourcesOnThreeNodesKeepTheirSchedule() throws IOException {
    TestDatabase own = TestPostgres.shared().newDatabase();
    TestDatabase source = TestPostgres.shared().newDatabase();
    source.execute(each("CREATE TABLE t# (id serial PRIMARY KEY, at timestamptz DEFAULT now());"));
    source.execute(each("INSERT INTO t# DEFAULT VALUES;"));
    String configuration =
        "connections: {db: {url: \"%s\"}}\nsources:\n%s\nstores:\n%s"
            .formatted(
                source.url(),
                each("  t#: {connection: db, table: t#, delta: {field: at}, schedule: 30s}"),
                each("  t#: {from: {source: t#}}"));
    Path folder = Path.of("target/thousand").toAbsolutePath();
    Folders.delete(folder);
    try (Nodes nodes = new Nodes(folder, own.url(), 3, "")) {
      nodes.restore();
      HttpCalls http = nodes.get(0).http();
      timed("apply", () -> Nodes.apply(http, configuration).succeeded());
      timed("first loads", () -> awaitRows(own, SOURCES));
      Duration oldest = Duration.ZERO;
      for (int look = 0; look < 9; look++) {
        if (look % 3 == 0) {
          source.execute(each("INSERT INTO t# SELECT WHERE # % 10 = 0;"));
        }
        Uninterruptibles.sleepUninterruptibly(PERIOD.dividedBy(3));
        Instant asked = Instant.now();
        JsonNode sources = Nodes.json(http.get("/v1/status")).get("sources");
        long status = Duration.between(asked, Instant.now()).toMillis();
        assertThat(sources).hasSize(SOURCES);
        for (JsonNode polled : sources) {
          Duration age = Duration.between(Instant.parse(polled.get("lastLoad").asText()), asked);
          oldest = Collections.max(List.of(oldest, age));
        }
        System.out.printf("status took %d ms; longest gap %d ms%n", status, oldest.toMillis());
      }
      assertThat(oldest).isLessThan(PERIOD.plus(SLACK));
      awaitRows(own, SOURCES + 3 * SOURCES / 10);
      timed("apply again", () -> Nodes.apply(http, configuration).succeeded());
    }
  }

  private static void awaitRows(TestDatabase own, int rows) {
    String count = "SELECT 0" + each(" + (SELECT count(*) FROM ods.t#)");
    Nodes.until(
        "the stores have " + rows + " rows",
        () -> {
          Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(3));
          return own.rows(count).equals(List.of(Integer.toString(rows)));
        });
  }

  private static void timed(String what, Runnable work) {
    Instant began = Instant.now();
    work.run();
    System.out.printf("%s took %d ms%n", what, Duration.between(began, Instant.now()).toMillis());
  }

  private static String each(String template) {
    return Nodes.numbered(SOURCES, template, "\n");
  }
}
