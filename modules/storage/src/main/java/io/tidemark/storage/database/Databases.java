package io.tidemark.storage.database;

import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.Login;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tidemark's own database, and those that hold stores. */
public final class Databases implements AutoCloseable {
  /** How many connections a node opens to one database for its stores. */
  public static final int STORE_CONNECTIONS = 8;

  private static final int BOOKKEEPING_CONNECTIONS = 10;
  private static final String MEMBERSHIP = "membership";
  private static final Duration MEMBERSHIP_PATIENCE = Duration.ofSeconds(15);

  // The server keeps the plan that it made while a queue was short, and would then scan all of a
  // long one for each request. Work on stores needs its scans, so it is planned afresh instead.
  private static final String ONLY_INDEXES = "SET enable_seqscan = off;";
  private static final String FRESH_PLANS = "SET plan_cache_mode = force_custom_plan;";

  private final Run run = Run.fresh();
  private final Database own;
  // Activation holds a connection while it reads and writes packages on another. Were both from
  // one pool, activations could take all of it and wait for each other.
  private final Database ownStores;
  private final Map<Login, Database> others = new ConcurrentHashMap<>();

  /** Connects and migrates. */
  public Databases(Login login) {
    own = migrated(open(login, "node", BOOKKEEPING_CONNECTIONS, ONLY_INDEXES), Migrations::ofNode);
    ownStores = open(login, "stores", STORE_CONNECTIONS, FRESH_PLANS);
  }

  /** For short statements on the catalog, the packages and the queues. */
  public Database own() {
    return own;
  }

  /** For work on stores, in the given database or else in Tidemark's own. */
  public Database forStores(Optional<ConnectionDefinition> connection) {
    return connection
        .map(
            definition ->
                others.computeIfAbsent(
                    definition.login(),
                    login ->
                        migrated(
                            open(login, "stores", STORE_CONNECTIONS, FRESH_PLANS),
                            Migrations::ofStores)))
        .orElse(ownStores);
  }

  /** For short reads of stores' change logs, which should not wait behind activations. */
  public Database forLogs(Optional<ConnectionDefinition> connection) {
    return connection.isEmpty() ? own : forStores(connection);
  }

  public Run run() {
    return run;
  }

  /**
   * Opens a connection for membership alone, which the caller closes. Work that waits for a frozen
   * node's lock cannot use it up, and a node that was thrown out can still learn so through it.
   */
  public Database openForMembership() {
    return new Database(own.login(), MEMBERSHIP, 1, run.naming(MEMBERSHIP), MEMBERSHIP_PATIENCE);
  }

  /** The other databases that this node has used for stores. */
  public List<Database> others() {
    return List.copyOf(others.values());
  }

  @Override
  public void close() {
    others.values().forEach(Database::close);
    ownStores.close();
    own.close();
  }

  private Database open(Login login, String purpose, int connections, String planning) {
    return new Database(
        login, purpose, connections, planning + run.admission(purpose), Duration.ZERO);
  }

  private static Database migrated(Database database, Consumer<Database> migration) {
    try {
      migration.accept(database);
      return database;
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }
}
