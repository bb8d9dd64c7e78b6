package io.tidemark.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class TestPostgresTest {
  @Test
  void keepsCommittedRowsThroughACrash() {
    try (TestPostgres postgres = new TestPostgres()) {
      TestDatabase database = postgres.newDatabase();
      database.execute("CREATE TABLE kept AS SELECT 7");

      postgres.crash();
      assertThatThrownBy(database::connect).isInstanceOf(SQLException.class);
      postgres.start();

      assertThat(database.rows("TABLE kept")).containsExactly("7");
    }
  }
}
