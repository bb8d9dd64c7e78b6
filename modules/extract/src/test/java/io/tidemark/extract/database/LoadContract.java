package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.error.TidemarkException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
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

  @Test
  void textWithASecondStatementIsRefusedBeforeAnythingRuns() {
    for (String origin :
        List.of(
            "query: 'SELECT * FROM items) q; COMMIT; DELETE FROM items; COMMIT; SELECT * FROM (SELECT * FROM items'",
            "query: 'SELECT * FROM items; DELETE FROM items'",
            "table: 'items s; COMMIT; DELETE FROM items; COMMIT; SELECT * FROM items'")) {
      assertThatThrownBy(() -> loads.define(origin), origin).isInstanceOf(TidemarkException.class);
    }
    assertThat(database.rows("SELECT count(*) FROM items")).containsExactly("4");
  }

  @Test
  void semicolonsInStringsAndCommentsAndAtTheEndAreFine() {
    loads.define(
        "query: \"SELECT id /* a; b */ FROM items WHERE team <> 'a;)' -- c; d\\n; -- end\"");
    loads.mirrors = false;
    assertThat(loads.load()).isEqualTo(3);
  }

  @Test
  void repeatedKeyFailsTheLoadUntilTheSourceIsMended() {
    fill("key: [team], delta: {field: changed}");
    assertThatThrownBy(loads::load)
        .hasMessageContaining("more than one row")
        .hasMessageContaining(" = a");
    database.execute("DELETE FROM items WHERE id <> 2");
    assertLoadsOnceTo(2);
  }

  @Test
  void repeatedKeyIsQuarantinedWhereTheStoresDoSo() {
    fill("key: [team]");
    loads.quarantines = true;
    loads.mirrors = false;
    loads.load();
    assertThat(loads.last.content().faults()).isEqualTo(2);
  }

  @Test
  void outboxIsSummedOnceAndInOrder() {
    database.execute(
        "CREATE TABLE outbox (seq integer, kind varchar(1), id integer, amount integer)");
    database.execute("INSERT INTO outbox VALUES (3, '', 1, 30), (1, 'N', 1, 10), (2, 'X', 1, -10)");
    loads.define(
        "table: outbox, key: [id], figures: [amount], mode_field: kind, images: [new, before, after], delta: {field: seq, safety: 0}");
    loads.load();
    assertThat(loads.images()).containsExactly("N|1|1|10", "X|2|1|-10", "|3|1|30");
    database.execute("INSERT INTO outbox VALUES (4, 'N', 2, 5)");
    assertLoadsOnceTo(35);
  }

  @Test
  void valuePastTheRowLimitIsRefusedUnlessItIsLeftOut() {
    database.execute("CREATE TABLE big (id integer, body " + longTextType() + ")");
    database.execute("INSERT INTO big VALUES (1, 'a')");
    database.execute("INSERT INTO big VALUES (2, " + longText(9_000_000) + ")");
    loads.mirrors = false;
    loads.define("query: 'SELECT id, " + joined("body") + " AS body FROM big WHERE id = 1'");
    assertThat(loads.load()).isEqualTo(1);
    loads.description = null;
    loads.define("query: 'SELECT id, " + joined("body") + " AS body FROM big'");
    assertThatThrownBy(loads::load).hasMessageContainingAll("bytes or more", "16 MB");
  }

  String longTextType() {
    return "text";
  }

  String longText(int length) {
    return "repeat('a', " + length + ")";
  }

  /** What a query selects to give a row twice the column's size. */
  String joined(String column) {
    return column + " || " + column;
  }
}
