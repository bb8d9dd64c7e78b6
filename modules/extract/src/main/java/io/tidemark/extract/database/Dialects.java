package io.tidemark.extract.database;

import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.ErrorCode;

/** Chooses the dialect for a JDBC URL. */
final class Dialects {
  private Dialects() {}

  static Dialect of(Login login) {
    if (login.url().startsWith("jdbc:postgresql:")) {
      return new PostgresDialect();
    }
    throw ErrorCode.INVALID.because(
        "Tidemark cannot read " + login + ".", "Give a URL that starts with jdbc:postgresql://.");
  }
}
