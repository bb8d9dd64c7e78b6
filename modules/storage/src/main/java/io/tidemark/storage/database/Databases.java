package io.tidemark.storage.database;

import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.Login;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tidemark's own database, and those that hold stores. */
public final class Databases implements AutoCloseable {
  /** How many connections a node opens to one database for its stores. */
  public static final int STORE_CONNECTIONS = 8;

  private static final int BOOKKEEPING_CONNECTIONS = 10;

  private final Database own;
  // Activation holds a connection while it reads and writes packages on another. Were both from
  // one pool, activations could take all of it and wait for each other.
  private final Database ownStores;
  private final Map<Login, Database> others = new ConcurrentHashMap<>();

  /** Connects and migrates. */
  public Databases(Login login) {
    own = migrated(new Database(login, "node", BOOKKEEPING_CONNECTIONS), Migrations::ofNode);
    ownStores = new Database(login, "stores", STORE_CONNECTIONS);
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
                            new Database(login, "stores", STORE_CONNECTIONS),
                            Migrations::ofStores)))
        .orElse(ownStores);
  }

  /** For short reads of stores' change logs, which should not wait behind activations. */
  public Database forLogs(Optional<ConnectionDefinition> connection) {
    return connection.isEmpty() ? own : forStores(connection);
  }

  @Override
  public void close() {
    others.values().forEach(Database::close);
    ownStores.close();
    own.close();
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
