package io.tidemark.cluster.node;

import com.typesafe.config.Config;
import javax.sql.DataSource;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.setup.Setup;
import org.apache.pekko.persistence.jdbc.db.EagerSlickDatabase;
import org.apache.pekko.persistence.jdbc.db.SlickDatabase;
import org.apache.pekko.persistence.jdbc.db.SlickDatabaseProvider;
import scala.Option;
import slick.jdbc.JdbcBackend$;
import slick.jdbc.PostgresProfile$;
import slick.util.AsyncExecutor;

/** Gives the journal and the snapshot store the node's own pool, instead of 20 connections each. */
public final class JournalDatabase implements SlickDatabaseProvider {
  private static final int CONNECTIONS = 4;
  private static final int QUEUE = 10_000;

  private final SlickDatabase database;

  /** Hands the pool to the actor system, so that no password enters its configuration. */
  static final class Pool extends Setup {
    private final DataSource connections;

    Pool(DataSource connections) {
      this.connections = connections;
    }
  }

  public JournalDatabase(ActorSystem system) {
    DataSource pool = system.settings().setup().get(Pool.class).orElseThrow().connections;
    AsyncExecutor threads =
        AsyncExecutor.apply("tidemark-journal", CONNECTIONS, CONNECTIONS, QUEUE, CONNECTIONS);
    database =
        new EagerSlickDatabase(
            JdbcBackend$.MODULE$
                .Database()
                .forDataSource(pool, Option.apply(CONNECTIONS), threads, false),
            PostgresProfile$.MODULE$);
  }

  @Override
  public SlickDatabase database(Config config) {
    return database;
  }
}
