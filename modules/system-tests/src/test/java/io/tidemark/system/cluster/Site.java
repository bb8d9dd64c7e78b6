package io.tidemark.system.cluster;

import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.NodeProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Three nodes, and three database servers: the journal's, a source's and a store's. */
final class Site implements AutoCloseable {
  /** Shorter than the defaults, so that a run spends less of its time waiting. */
  private static final String SETTINGS =
      """
      tidemark.evict-after = 1 s
      pekko.cluster.failure-detector.acceptable-heartbeat-pause = 3 s
      """;

  final TestPostgres journalServer = new TestPostgres("fsync=off");
  final TestPostgres sourceServer = new TestPostgres("fsync=off");
  final TestPostgres storeServer = new TestPostgres("fsync=off");
  final TestDatabase own = journalServer.database("postgres");
  final TestDatabase source = sourceServer.database("postgres");
  final TestDatabase far = storeServer.database("postgres");
  final Tripwire tripwire = new Tripwire();
  final Nodes nodes;
  private final Proxy toOwn = tripwire.before(journalServer);
  private final Proxy toFar = tripwire.before(storeServer);

  Site(Path folder) throws IOException {
    nodes = new Nodes(folder, through(toOwn), 3, SETTINGS);
  }

  /** How nodes reach the store's database. */
  String farUrl() {
    return through(toFar);
  }

  /** Once the schemas are there. */
  void announceSteps() {
    Stream.of(Step.values()).forEach(step -> step.announceIn(own));
    Step.STORE.announceIn(far);
  }

  NodeProcess nodeOf(String run) {
    String address =
        own.rows("SELECT host || ':' || port FROM tidemark.node WHERE run = '" + run + "'").get(0);
    return nodes.get(nodes.at(address));
  }

  @Override
  public void close() throws IOException {
    try (journalServer;
        sourceServer;
        storeServer;
        toOwn;
        toFar) {
      nodes.close();
    }
  }

  private static String through(Proxy proxy) {
    return "jdbc:postgresql://127.0.0.1:" + proxy.port() + "/postgres?user=postgres";
  }
}
