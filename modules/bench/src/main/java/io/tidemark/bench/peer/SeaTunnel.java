package io.tidemark.bench.peer;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.tidemark.bench.rig.CostItems;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.testing.Ports;
import io.tidemark.testing.process.Outcome;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Apache SeaTunnel in local mode, with the fastest settings found. Maven fetches it at first use.
 */
public record SeaTunnel(Rig rig) {
  private static final Path HOME = Path.of("modules/bench/target/seatunnel").toAbsolutePath();
  private static final Pattern SUBMITTED = Pattern.compile("(?m)^(\\d+) Start submit job");
  private static final String JOB =
      """
      env {
        parallelism = %d
        job.mode = BATCH
      }
      source {
        Jdbc {
          %s
          query = "%s"
          fetch_size = 10000
          %s
        }
      }
      sink {
        Jdbc {
          %s
          database = target
          table = "public.%s"
          generate_sink_sql = true
          batch_size = 1000
          %s
        }
      }
      """;

  public Sample copyFromPostgres(String table) {
    return copy(postgres("source"), table);
  }

  public Sample copyFromMariaDb(int port, String table) {
    return copy(
        login("com.mysql.cj.jdbc.Driver", "jdbc:mysql://127.0.0.1:" + port + "/source", "root", ""),
        table);
  }

  public Sample upsert(String query, String table) {
    String sink =
        "enable_upsert = true, is_primary_key_updated = false, primary_keys = ["
            + CostItems.KEY
            + "]";
    return run(JOB.formatted(1, postgres("source"), query, "", postgres("target"), table, sink));
  }

  private Sample copy(String from, String table) {
    String split = "partition_num = 2, partition_column = document_no";
    String sink = "enable_upsert = false, use_copy_statement = true";
    return run(
        JOB.formatted(2, from, "SELECT * FROM cost_item", split, postgres("target"), table, sink));
  }

  private String postgres(String database) {
    String url =
        "jdbc:postgresql://127.0.0.1:"
            + rig.port()
            + "/"
            + database
            + "?reWriteBatchedInserts=true";
    return login("org.postgresql.Driver", url, "postgres", "none");
  }

  private static String login(String driver, String url, String user, String password) {
    return "driver = %s, url = \"%s\", user = %s, password = \"%s\""
        .formatted(driver, url, user, password);
  }

  private Sample run(String job) {
    install();
    int port = Ports.free();
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-Xmx2g",
            "-XX:+UseParallelGC",
            "-Duser.timezone=UTC",
            "-Djava.net.preferIPv4Stack=true",
            "-Dhazelcast.config=" + settings("member.yaml", port),
            "-Dhazelcast.client.config=" + settings("client.yaml", port),
            "-Dseatunnel.config=" + settings("engine.yaml", port),
            "-Dlog4j2.configurationFile=" + settings("log.properties", port),
            "-cp",
            // The starter goes first, since other jars hold older copies of its libraries.
            "lib/seatunnel-starter.jar:lib/*",
            "org.apache.seatunnel.core.starter.seatunnel.SeaTunnelClient",
            "--master",
            "local",
            "--config",
            rig.write("job.conf", job).toString());
    command.environment().put("SEATUNNEL_HOME", HOME.toString());
    command.environment().put("HZ_PHONE_HOME_ENABLED", "false");
    long began = System.currentTimeMillis();
    Outcome outcome = Processes.run(command.directory(HOME.toFile()));
    Sample whole = Sample.of(outcome);
    Matcher submitted = SUBMITTED.matcher(outcome.out());
    checkState(submitted.find(), "SeaTunnel's log does not say when its job began");
    return new Sample(
        whole.seconds(), (Long.parseLong(submitted.group(1)) - began) / 1e3, whole.peakMegabytes());
  }

  private void install() {
    if (!Files.exists(HOME.resolve("connectors"))) {
      Processes.succeed(
          "mvn",
          "-B",
          "-q",
          "-f",
          settings("pom.xml", 0).toString(),
          "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
          "-DincludeScope=runtime",
          "-Dmdep.stripVersion",
          "-DoutputDirectory=" + HOME.resolve("lib"));
      Processes.succeed("mkdir", HOME.resolve("connectors").toString());
    }
  }

  private Path settings(String name, int port) {
    try {
      String text =
          Resources.toString(Resources.getResource("io/tidemark/bench/seatunnel/" + name), UTF_8);
      return rig.write(
          name,
          text.replace("@PORT@", Integer.toString(port))
              .replace("@FOLDER@", rig.folder().toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
