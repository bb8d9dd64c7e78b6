package io.tidemark.bench.rig;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import org.junit.jupiter.api.Test;

class ChecksumTest {
  @Test
  void oneChangedValueFailsTheCheckAndAnotherOrderDoesNot() {
    TestDatabase database = TestPostgres.shared().newDatabase();
    CostItems items = new CostItems(database, "item", 4000);
    items.changeATenth("now()");
    assertThat(
            Integer.parseInt(
                database.rows("SELECT count(*) FROM item WHERE changed_at > '2026-02-01'").get(0)))
        .isBetween(350, 450);
    database.execute("CREATE TABLE copy AS SELECT * FROM item ORDER BY amount");
    items.check(database, "copy");

    database.execute(
        "UPDATE copy SET quantity = NULL WHERE document_no = 100000001 AND line_no = 3");

    assertThatThrownBy(() -> items.check(database, "copy")).hasMessageContaining("copy gives");
  }
}
