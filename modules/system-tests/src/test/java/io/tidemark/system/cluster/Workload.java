package io.tidemark.system.cluster;

import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What goes on while faults strike: writers at the source, pushers, subscribers and an admin. */
final class Workload implements AutoCloseable {
  private static final int ACCOUNTS = 200;
  private static final String CONFIGURATION =
      """
      connections:
        bank: {url: "%s"}
        far: {url: "%s"}
      sources:
        accounts:
          {connection: bank, table: account, figures: [amount, moves], delta: {field: changed_at}, schedule: 1s}
        a: {%3$s, retention: 2s}
        b: {%3$s}
        c: {%3$s}
        idle: {%3$s, retention: %4$dd}
      stores:
        accounts: {from: {source: accounts}}
        branches: {kind: mart, key: [branch], connection: far, from: {store: accounts}}
        latest: {key: [pusher], rule: sum, from: [{source: a}, {source: b}, {source: c}]}
        pushes: {kind: mart, key: [pusher, number], connection: far, from: [{source: a}, {source: b}, {source: c}]}
      """;
  private static final String PUSHED =
      "push: true, images: [additive], key: [pusher], figures: [amount],"
          + " fields: {pusher: text, number: integer, amount: integer}";

  final List<Pusher> pushers;
  final Subscriber ofSource;
  final Subscriber ofStore;
  final Crew crew = new Crew();
  private final Site site;
  private final AtomicInteger applies = new AtomicInteger(1);
  private volatile boolean writing = true;
  private final AtomicInteger activeWriters = new AtomicInteger();

  Workload(Site site, long seed) {
    this.site = site;
    site.source.execute(
        """
        CREATE TABLE account (
          id integer PRIMARY KEY, branch integer, amount bigint, moves bigint, changed_at timestamptz);
        INSERT INTO account SELECT id, id %% 7, 0, 0, now() FROM generate_series(1, %d) id"""
            .formatted(ACCOUNTS));
    Nodes.apply(site.nodes.get(0).http(), configuration()).succeeded();
    site.announceSteps();
    pushers = Stream.of("a", "b", "c").map(source -> new Pusher(source, site.nodes)).toList();
    ofSource = new Subscriber("sources/a", "amount", site.nodes);
    ofStore = new Subscriber("stores/accounts", "moves", site.nodes);
    pushers.forEach(pusher -> crew.repeat("pusher " + pusher.source(), 250, pusher));
    crew.repeat("subscriber of a source", 1, ofSource);
    crew.repeat("subscriber of a store", 1, ofStore);
    Random random = new Random(seed);
    for (int writer = 0; writer < 2; writer++) {
      crew.repeat("writer " + writer, 100, () -> transfer(random));
    }
    Caller admin = new Caller(site.nodes);
    crew.repeat(
        "admin",
        1000,
        () ->
            admin
                .call(node -> Nodes.apply(node, configuration()))
                .ifPresent(reply -> applies.incrementAndGet()));
  }

  /** How many changes of the catalog have been acknowledged. */
  int applies() {
    return applies.get();
  }

  /** Ends all writing, with no change left in doubt. True once it has. */
  boolean finish() {
    writing = false;
    return pushers.stream().filter(Pusher::finish).count() == pushers.size()
        && activeWriters.get() == 0;
  }

  @Override
  public void close() {
    crew.close();
  }

  private String configuration() {
    return CONFIGURATION.formatted(site.source.url(), site.farUrl(), PUSHED, applies.get());
  }

  // The amounts always sum to 0. The commit comes late, so that loads see later stamps first.
  private void transfer(Random random) {
    activeWriters.incrementAndGet();
    try {
      if (writing) {
        site.source.execute(
            """
            UPDATE account SET amount = amount + CASE id WHEN %1$d THEN %3$d ELSE -%3$d END,
              moves = moves + 1, branch = %4$d, changed_at = now()
            WHERE id IN (%1$d, %2$d);
            SELECT pg_sleep(%5$d / 1000.0)"""
                .formatted(
                    random.nextInt(1, ACCOUNTS / 2),
                    random.nextInt(ACCOUNTS / 2, ACCOUNTS),
                    random.nextInt(1, 1000),
                    random.nextInt(7),
                    random.nextInt(300)));
      }
    } catch (IllegalStateException away) {
      // Whether it committed does not matter: the stores are held against the source itself.
    } finally {
      activeWriters.decrementAndGet();
    }
  }
}
