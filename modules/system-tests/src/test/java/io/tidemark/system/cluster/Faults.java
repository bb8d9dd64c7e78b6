package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.system.cluster.Tripwire.Moment;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.NodeProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The faults. Each strikes, sees that work goes on where it should, and mends what it broke. */
final class Faults {
  record Fault(String kind, String detail, Runnable strike) {}

  private static final List<Step> DURABLE =
      List.of(Step.PACKAGE, Step.JOURNAL, Step.QUEUE, Step.STORE, Step.CONFIRM);

  private final Site site;
  private final Nodes nodes;
  private final Checker checker;
  private final Random random;

  Faults(Site site, Checker checker, Random random) {
    this.site = site;
    this.checker = checker;
    this.random = random;
    nodes = site.nodes;
  }

  /** Every kind once, with a crash and a lost reply at each durable step. */
  List<Fault> eachKind() {
    List<Fault> faults = new ArrayList<>(databaseCrashes());
    faults.addAll(List.of(kill(), partition(), freeze(any(List.of(Step.values())))));
    for (Step step : DURABLE) {
      faults.add(lostReply(step));
      faults.add(crash(step));
    }
    Collections.shuffle(faults, random);
    return faults;
  }

  /** Every kind, a freeze at every step, and then mostly the faults that take little time. */
  List<Fault> many(int count) {
    List<Fault> faults = new ArrayList<>(eachKind());
    Stream.of(Step.values()).map(this::freeze).forEach(faults::add);
    while (faults.size() < count) {
      int lot = random.nextInt(100);
      if (lot < 2) {
        faults.add(any(List.of(kill(), partition(), crash(any(DURABLE)))));
      } else {
        faults.add(lot < 12 ? any(databaseCrashes()) : lostReply(any(DURABLE)));
      }
    }
    Collections.shuffle(faults, random);
    return faults.subList(0, count);
  }

  private Fault kill() {
    int node = random.nextInt(3);
    return new Fault(
        "kill",
        "node " + node,
        () -> {
          nodes.get(node).kill();
          checker.awaitProgress();
        });
  }

  private Fault partition() {
    int node = random.nextInt(3);
    return new Fault(
        "partition",
        "node " + node,
        () -> {
          nodes.isolate(node);
          assertThat(nodes.get(node).awaitExit()).as("the minority's exit status").isEqualTo(1);
          nodes.heal();
        });
  }

  private Fault freeze(Step step) {
    return new Fault(
        "freeze",
        "in " + step,
        () -> {
          AtomicReference<NodeProcess> frozen = new AtomicReference<>();
          String run =
              site.tripwire.spring(
                  step,
                  Moment.BEFORE_COMMIT,
                  holder -> {
                    frozen.set(site.nodeOf(holder));
                    frozen.get().freeze();
                    return Proxy.Verdict.PASS;
                  });
          String sessions =
              "SELECT application_name FROM pg_stat_activity WHERE application_name ~ '(node|stores) %s'"
                  .formatted(run);
          Instant began = Instant.now();
          Nodes.until("the frozen node's sessions end", () -> site.own.rows(sessions).isEmpty());
          checker.awaitProgress();
          assertThat(Duration.between(began, Instant.now()))
              .as("work goes on long before the database would end an idle transaction")
              .isLessThan(Duration.ofSeconds(45));
          frozen.get().thaw();
          assertThat(frozen.get().awaitExit()).as("the woken node's exit status").isEqualTo(1);
        });
  }

  private Fault crash(Step step) {
    Moment moment = any(List.of(Moment.values()));
    return new Fault(
        "crash at a step",
        moment + " of " + step,
        () ->
            site.tripwire.spring(
                step,
                moment,
                run -> {
                  site.nodeOf(run).kill();
                  return Proxy.Verdict.CLOSE;
                }));
  }

  private Fault lostReply(Step step) {
    return new Fault(
        "lost commit reply",
        "of " + step,
        () -> site.tripwire.spring(step, Moment.AFTER_COMMIT, run -> Proxy.Verdict.CLOSE));
  }

  private List<Fault> databaseCrashes() {
    return List.of(
        databaseCrash("the journal's", site.journalServer),
        databaseCrash("the source's", site.sourceServer),
        databaseCrash("a store's", site.storeServer));
  }

  private Fault databaseCrash(String whose, TestPostgres server) {
    Duration away = Duration.ofMillis(random.nextInt(1500));
    return new Fault(
        "database crash",
        whose,
        () -> {
          server.crash();
          Uninterruptibles.sleepUninterruptibly(away);
          server.start();
        });
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
