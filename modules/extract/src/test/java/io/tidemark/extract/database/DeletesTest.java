package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.row.ColumnType;
import org.junit.jupiter.api.Test;

class DeletesTest extends SourceTest {
  private static final String THREE =
      ITEMS + "INSERT INTO items VALUES (1, 'a', 1), (2, 'a', 2), (3, 'b', 4);";

  @Test
  void rowThatLeavesTheSelectionIsDeleted() {
    source.sql(THREE);
    source.apply("select: {team: a}, " + BY_TIME);
    assertDeliversOnce(2);
    source.sql("UPDATE items SET team = NULL, changed_at = now() WHERE id = 1");
    source.load();
    assertThat(source.images()).containsExactly("D|1|||");
  }

  @Test
  void flaggedRowIsDeletedUnlessALiveRowHasItsKey() {
    source.sql(
        "CREATE TABLE items (id int, amount int, gone char(1), changed_at timestamptz DEFAULT now())");
    source.sql("INSERT INTO items VALUES (1, 1, ' '), (2, 2, NULL), (3, 4, 'X'), (NULL, 8, 'n')");
    source.apply("key: [id], deletes: {flag: gone}, " + BY_TIME);
    assertDeliversOnce(3);
    source.sql("UPDATE items SET gone = 'X' WHERE id < 3; INSERT INTO items VALUES (2, 20)");
    assertDeliversOnce(2);
    assertThat(source.sum()).isEqualTo(28);
  }

  @Test
  void listedKeyIsDeletedOnlyWhileItIsAbsent() {
    source.sql(
        THREE + "CREATE TABLE gone (\"ID\" bigint, seq serial); INSERT INTO gone VALUES (9)");
    source.apply("deletes: {table: gone, field: seq}, " + BY_TIME);
    assertDeliversOnce(3);
    source.sql(
        "DELETE FROM items WHERE id < 3; INSERT INTO gone VALUES (1), (1), (2), (3); INSERT INTO items VALUES (2, 'a', 20)");
    assertDeliversOnce(2);
    assertThat(source.sum()).isEqualTo(24);
    source.sql("DELETE FROM items WHERE id = 3");
    assertDeliversOnce(1);
    assertThat(source.sum()).isEqualTo(20);
  }

  @Test
  void comparingKeysFindsDeletesAndChangedKeys() {
    source.sql(THREE);
    source.apply("deletes: compare, " + BY_TIME);
    source.load();
    source.sql(
        "ALTER TABLE items ALTER id TYPE bigint; DELETE FROM items WHERE id = 1; UPDATE items SET id = 20, changed_at = now() WHERE id = 2");
    assertDeliversOnce(3);
    assertThat(source.written).isZero();
    assertThat(source.last.content().shape().column("id").type()).isEqualTo(ColumnType.BIGINT);
    assertThat(source.mirror.rows("id")).containsExactly("20", "3");
  }

  @Test
  void changePointersDeliverTheCurrentRowOrItsDelete() {
    source.sql(
        THREE
            + "CREATE TABLE changes (seq bigserial, id int); INSERT INTO changes (id) VALUES (1)");
    source.apply("select: {team: {not: z}}, delta: {change_table: changes, field: seq}");
    assertDeliversOnce(3);
    source.sql(
        "DELETE FROM items WHERE id = 1; UPDATE items SET amount = 8; UPDATE items SET team = 'z' WHERE id = 3");
    source.sql("INSERT INTO changes (id) VALUES (1), (2), (2), (3)");
    assertDeliversOnce(3);
    assertThat(source.mirror.rows("id", "amount")).containsExactly("2|8");
  }

  @Test
  void keyThatChangesItsCaseLeavesOneRow() {
    source.sql(
        "CREATE EXTENSION citext; CREATE TABLE items (id citext PRIMARY KEY, amount int, changed_at timestamptz DEFAULT now())");
    source.sql("INSERT INTO items VALUES ('abc', 1), ('gone', 2)");
    source.apply(BY_TIME);
    source.load();
    source.sql(
        "DELETE FROM items WHERE id = 'gone'; UPDATE items SET id = 'ABC', changed_at = now()");
    assertDeliversOnce(2);
    assertThat(source.mirror.rows("id")).containsExactly("ABC", "gone");
  }
}
