package io.tidemark.bench.scenario;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.bench.Rounds;
import io.tidemark.bench.Scenario;
import io.tidemark.bench.Trial;
import io.tidemark.bench.peer.Psql;
import io.tidemark.bench.rig.Checksum;
import io.tidemark.bench.rig.PushClient;
import io.tidemark.bench.rig.Rig;
import io.tidemark.bench.rig.Sample;
import io.tidemark.testing.process.HttpCalls;
import io.tidemark.testing.process.Outcome;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What one small call costs: a push of one row, and a command. */
public record SmallCalls(Rig rig) implements Scenario {
  private static final int CLIENTS = 32;
  private static final int SECONDS = 5;
  private static final int WARMING_SECONDS = 25;
  private static final int RUNS = 7;
  private static final Pattern RATE = Pattern.compile("tps = ([\\d.]+)");
  private static final String SOURCE =
      "ticks: {push: true, key: [id], figures: [amount], images: [additive], fields: {id: integer, amount: integer}}";

  @Override
  public void play(Rounds rounds) {
    rounds.interleave(
        Map.of(
            Trial.STATUS,
                () -> Sample.medianOf(RUNS, () -> Sample.of(rig.tidemark().run("status"))),
            Trial.HELLO, () -> Sample.medianOf(RUNS, SmallCalls::hello)));
    AtomicLong acknowledged = new AtomicLong();
    if (rounds.wants(Trial.PUSHES)) {
      rig.tidemark().apply(SOURCE, "ticks: {rule: sum, from: {source: ticks}}");
      rig.target().execute("CREATE TABLE tick (id bigserial PRIMARY KEY, amount integer)");
      rounds.once(Trial.PUSHES_FIRST, () -> pushes(acknowledged, SECONDS));
      pushes(acknowledged, WARMING_SECONDS);
    }
    rounds.interleave(
        Map.of(Trial.PUSHES, () -> pushes(acknowledged, SECONDS), Trial.PGBENCH, this::pgbench));
  }

  @CanIgnoreReturnValue
  private Sample pushes(AtomicLong acknowledged, int seconds) {
    HttpCalls http = rig.tidemark().node().http();
    rig.checkpoint();
    long before = acknowledged.get();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    Runnable client =
        () -> {
          try (PushClient connection = new PushClient(http, "ticks")) {
            while (System.nanoTime() < end) {
              connection.push("recordmode,id,amount\nA," + acknowledged.incrementAndGet() + ",1\n");
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    Sample all =
        Sample.time(
            () -> {
              IntStream.range(0, CLIENTS)
                  .mapToObj(
                      unused ->
                          CompletableFuture.runAsync(client, work -> new Thread(work).start()))
                  .toList()
                  .forEach(CompletableFuture::join);
              http.get("/v1/sources/ticks/downstream?wait=60").succeeded();
            });
    Checksum.of(rig.source(), "SELECT generate_series(1, " + acknowledged + "), 1")
        .check(rig.target(), "SELECT id::bigint, amount::bigint FROM ods.ticks");
    return new Sample(
        all.seconds() * 1000 / (double) (acknowledged.get() - before),
        0,
        rig.tidemark().node().peakMegabytes());
  }

  private Sample pgbench() {
    Path script = rig.write("insert.sql", "INSERT INTO tick (amount) VALUES (1);\n");
    rig.checkpoint();
    Outcome outcome =
        Processes.succeed(
            "pgbench",
            "--no-vacuum",
            "--client=" + CLIENTS,
            "--jobs=2",
            "--time=" + SECONDS,
            "--file=" + script,
            new Psql(rig).url("target"));
    Matcher rate = RATE.matcher(outcome.out());
    checkState(rate.find(), "pgbench gave no rate: %s", outcome.out());
    return new Sample(1000 / Double.parseDouble(rate.group(1)), 0, 0);
  }

  private static Sample hello() {
    String java = Path.of(System.getProperty("java.home"), "bin/java").toString();
    return Sample.of(
        Processes.succeed(java, "-cp", "modules/bench/target/classes", Hello.class.getName()));
  }
}
