package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.UpdateMode;
import java.sql.Connection;
import org.junit.jupiter.api.Test;

class NumericFieldTest extends SourceTest {
  private static final String OUTBOX =
      "CREATE TABLE items (seq bigserial PRIMARY KEY, mode text, id int, amount int, sent boolean);";
  private static final String READ_OUTBOX =
      "key: [id], mode_field: mode, images: [new, before, after, delete], signs: plain, delta: {field: seq}";

  @Test
  void numbersCommittedOutOfOrderOrRolledBackLoseNothing() throws Exception {
    source.sql(ITEMS + "INSERT INTO items VALUES (-5, 'a', 1)");
    source.apply(SUMMED + "delta: {field: id, safety: 2}");
    source.load();
    try (Connection late = source.database.begin("INSERT INTO items VALUES (1, 'a', 1000)");
        Connection undone = source.database.begin("INSERT INTO items VALUES (2, 'a', 5000)")) {
      source.sql("INSERT INTO items SELECT n, 'a', 1 FROM generate_series(3, 100) n");
      assertDeliversOnce(98);
      assertThat(source.pointer.describe()).containsEntry("floor", "-7");
      undone.rollback();
      late.commit();
    }
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(1099);
    assertThat(source.pointer.describe()).containsEntry("floor", "98");
  }

  @Test
  void outboxIsDeliveredInOrderAndWaitsForAnOpenTransaction() throws Exception {
    source.sql(OUTBOX + "INSERT INTO items (mode, id, amount) VALUES ('N', 1, 10)");
    source.apply(READ_OUTBOX);
    assertThat(source.description.shape().names()).doesNotContain("mode");
    assertDeliversOnce(1);
    try (Connection late =
        source.database.begin(
            "INSERT INTO items (mode, id, amount) VALUES ('X', 1, 10), ('', 1, 30)")) {
      source.sql(
          "INSERT INTO items (mode, id, amount) VALUES ('d', 1, 30); UPDATE items SET sent = true WHERE seq = 1");
      assertThat(source.load()).isZero();
      late.commit();
    }
    source.load();
    assertThat(source.images()).containsExactly("X|2|1|-10|", "|3|1|30|", "D||1||");
    assertThat(source.last.content().keys()).isEqualTo(Content.Keys.REPEATED);
  }

  @Test
  void outboxRowThatIsDeletedOrLeavesTheSelectionLeavesTheStores() {
    source.sql(OUTBOX + "ALTER TABLE items ADD team text");
    source.apply("select: {team: a}, " + READ_OUTBOX);
    source.load();
    source.sql(
        """
        INSERT INTO items (mode, id, amount, team) VALUES
          ('N', 1, 10, 'a'), ('N', 2, 5, 'b'), ('X', 1, 10, 'a'), ('', 1, 10, 'b'), ('D', 3, NULL, NULL)""");
    source.load();
    assertThat(source.images()).containsExactly("N|1|1|10||a", "R|3|1|-10||a", "D||3|||");
  }

  @Test
  void undeclaredModeFailsTheRequest() {
    source.sql(OUTBOX + "INSERT INTO items (mode, id, amount) VALUES ('A', 7, 10)");
    source.apply(READ_OUTBOX);
    assertFails(ErrorCode.BAD_DATA, source::load, "id = 7", "\"A\"");
  }

  @Test
  void sequenceMayLoseNumbersThatNoRowHas() {
    source.sql(
        "CREATE TABLE items (id serial PRIMARY KEY, amount int); INSERT INTO items (amount) VALUES (1)");
    source.sql("SELECT setval('items_id_seq', 30)");
    source.apply(SUMMED + "delta: {field: id}");
    source.load();
    source.sql("SELECT setval('items_id_seq', 1); INSERT INTO items (amount) VALUES (2)");
    assertDeliversOnce(1);
  }

  @Test
  void sequenceThatHasGoneBackStopsTheSourceUntilItStartsOver() {
    source.sql(
        "CREATE TABLE items (id serial PRIMARY KEY, amount int); INSERT INTO items (amount) VALUES (1), (2), (4)");
    source.apply(SUMMED + "delta: {field: id}");
    source.load();
    source.sql("TRUNCATE items RESTART IDENTITY; INSERT INTO items (amount) VALUES (8)");
    assertFails(ErrorCode.BAD_DATA, source::load, "restored", "tidemark load items --mode init");
    source.load(UpdateMode.INIT);
    assertDeliversOnce(0);
    assertThat(source.sum()).isEqualTo(8);
  }
}
