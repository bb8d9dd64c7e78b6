package io.tidemark.extract.database;

import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;

class PostgresDialectContractTest extends LoadContract {
  @Override
  TestDatabase newDatabase() {
    return TestPostgres.shared().newDatabase();
  }

  @Override
  String slowQuery() {
    return "SELECT count(*) FROM pg_sleep(600)";
  }

  @Override
  boolean seesTransactions() {
    return true;
  }
}
