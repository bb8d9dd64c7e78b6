package io.tidemark.extract.database;

import io.tidemark.extract.database.mariadb.MariaDbDialect;
import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.extract.database.standard.SqliteDialect;
import io.tidemark.extract.database.standard.StandardDialect;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.ErrorCode;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;

/** Chooses the dialect for a JDBC URL. */
final class Dialects {
  private Dialects() {}

  static Dialect of(Login login) {
    String url = login.url();
    if (url.startsWith("jdbc:postgresql:")) {
      return new PostgresDialect();
    } else if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
      return new MariaDbDialect();
    }
    checkHasDriver(login);
    if (url.startsWith("jdbc:sqlite:")) {
      return new SqliteDialect();
    }
    // H2 would otherwise make a new database at a mistyped path.
    boolean makesDatabases =
        url.startsWith("jdbc:h2:") && !url.toUpperCase(Locale.ROOT).contains(";IFEXISTS=");
    return new StandardDialect(makesDatabases ? Map.of("IFEXISTS", "TRUE") : Map.of());
  }

  private static void checkHasDriver(Login login) {
    try {
      DriverManager.getDriver(login.url());
    } catch (SQLException e) {
      throw ErrorCode.INVALID.because(
          "there is no JDBC driver for " + login + ".",
          "Check the URL, or put the driver's jar into the drivers folder of every node and start"
              + " them again.",
          e);
    }
  }
}
