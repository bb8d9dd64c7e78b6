package io.tidemark.storage.database;

import io.tidemark.model.error.ErrorCode;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings a database's {@code tidemark} schema up to date. Safe when nodes start together. */
public final class Migrations {
  private static final int OLDEST_SERVER = 15;

  private Migrations() {}

  /** Tidemark's own database, which may hold stores too. */
  public static void ofNode(Database database) {
    ofStores(database);
    migrate(database, "node");
  }

  /** A database that holds stores. */
  public static void ofStores(Database database) {
    checkServer(database);
    migrate(database, "store");
  }

  /** Refuses a server that is too old. */
  public static void checkServer(Database database) {
    int version =
        database.call(
            "read the server's version",
            handle -> handle.getConnection().getMetaData().getDatabaseMajorVersion());
    if (version < OLDEST_SERVER) {
      throw ErrorCode.INVALID.because(
          database.login() + " is PostgreSQL " + version + ".",
          "Use PostgreSQL " + OLDEST_SERVER + " or newer.");
    }
  }

  private static void migrate(Database database, String part) {
    try {
      Flyway.configure(Migrations.class.getClassLoader())
          .dataSource(database.dataSource())
          .schemas("tidemark")
          .table(part + "_migration")
          .locations("classpath:io/tidemark/storage/migration/" + part)
          .baselineOnMigrate(true)
          .baselineVersion("0")
          .ignoreMigrationPatterns(new String[0])
          .load()
          .migrate();
    } catch (FlywayException e) {
      throw Database.translate("set up the schema \"tidemark\" in " + database.login(), e);
    }
  }
}
