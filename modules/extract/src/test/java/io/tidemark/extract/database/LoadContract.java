package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each delta method's SQL, run whole on a dialect. */
abstract class LoadContract extends DialectContract {
  private static final String EARLY = "'2026-06-01 10:00:00'";
  private static final String LATE = "'2026-06-01 10:01:00'";

  Loads loads;

  @BeforeEach
  void startLoads() {
    loads = new Loads(database);
  }

  @AfterEach
  void stopLoads() {
    if (loads != null) {
      loads.close();
    }
  }

  private void fill(String keys) {
    database.execute("DELETE FROM items");
    database.execute(
        "INSERT INTO items VALUES (1, 'a', 1, '2026-05-31', %1$s), (2, 'a', 2, '2026-06-01', %1$s), (3, 'a', 4, NULL, NULL)"
            .formatted(EARLY));
    loads.apply(keys);
  }

  private void assertLoadsOnceTo(int sum) {
    assertThat(loads.load()).isPositive();
    assertThat(loads.load()).isZero();
    assertThat(sum()).isEqualTo(sum);
  }

  private int sum() {
    return loads.mirror.rows(loads.description.shape().figures().get(0)).stream()
        .mapToInt(text -> new BigDecimal(text).intValueExact())
        .sum();
  }

  @Test
  void rowThatCommitsBelowThePointerIsSummedOnce() throws SQLException {
    fill("images: [new], delta: {field: [changed]}");
    database.execute("INSERT INTO items VALUES (4, 'a', 8, NULL, " + LATE + ")");
    try (Connection late =
        database.begin("INSERT INTO items VALUES (5, 'a', 16, NULL, " + EARLY + ")")) {
      assertLoadsOnceTo(15);
      late.commit();
    }
    assertLoadsOnceTo(31);
  }

  @Test
  void numberIsADeltaField() {
    fill("images: [new], delta: {field: id, safety: 1}");
    assertLoadsOnceTo(7);
    database.execute("INSERT INTO items (id, amount) VALUES (9, 8)");
    assertLoadsOnceTo(15);
  }

  @Test
  void rowLeavesItsSelectionByADateField() {
    fill("select: {team: a}, delta: {field: booked}");
    assertLoadsOnceTo(7);
    database.execute("UPDATE items SET team = 'b' WHERE id = 2");
    assertLoadsOnceTo(5);
  }

  @Test
  void comparingKeysFindsDeletes() {
    fill("delta: {field: changed}, deletes: compare");
    assertLoadsOnceTo(7);
    database.execute("DELETE FROM items WHERE id = 1");
    assertLoadsOnceTo(6);
  }

  @Test
  void flagDeletes() {
    fill("delta: {field: changed}, deletes: {flag: team}");
    database.execute("UPDATE items SET team = ''");
    assertLoadsOnceTo(7);
    database.execute("UPDATE items SET team = 'X', changed = " + LATE + " WHERE id = 1");
    assertLoadsOnceTo(6);
  }

  @Test
  void tableOfDeletedKeysDeletesOnlyWhatIsGone() {
    database.execute("CREATE TABLE gone (id integer, seq integer)");
    fill("delta: {field: changed}, deletes: {table: gone, field: seq}");
    assertLoadsOnceTo(7);
    database.execute("DELETE FROM items WHERE id = 1");
    database.execute("INSERT INTO gone VALUES (1, 1), (2, 2)");
    assertLoadsOnceTo(6);
  }

  @Test
  void changePointersDeliverTheRowOrItsDelete() {
    database.execute("CREATE TABLE pointers (id integer, seq integer)");
    fill("delta: {change_table: pointers, field: seq}");
    assertLoadsOnceTo(7);
    database.execute("DELETE FROM items WHERE id = 1");
    database.execute("UPDATE items SET amount = 20 WHERE id = 2");
    database.execute("INSERT INTO pointers VALUES (1, 1), (2, 2), (2, 3)");
    assertLoadsOnceTo(24);
  }

  @Test
  void replacingFollowsTheKeyDate() {
    fill("delta: {replace: {booked: {from: 0, to: 0, unit: month}}}");
    loads.loadAsOf("2026-06-01");
    database.execute("UPDATE items SET amount = amount * 10");
    loads.loadAsOf("2026-06-15");
    assertThat(sum()).isEqualTo(25);
  }
}
