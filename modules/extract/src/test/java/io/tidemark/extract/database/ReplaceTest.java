package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.Pointer;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplaceTest extends SourceTest {
  private static final String PLAN =
      """
      CREATE TABLE items (id int PRIMARY KEY, kokrs text, month text, amount int);
      INSERT INTO items VALUES (1, '4711', '200512', 1), (2, '4711', '201011', 1), (3, '4711', '201012', 1),
        (4, '4711', '201012', 1), (5, '4711', '201102', 1), (6, '4711', '201103', 1), (7, '0815', '201012', 1)
      """;
  private static final String WINDOW = "delta: {replace: {month: {from: -1, to: +1, unit: month}}}";
  private static final String SELECT =
      "select: {month: {from: 200601, to: 201012}, kokrs: '4711'}, ";

  @Test
  void windowFollowsTheKeyDate() {
    source.sql(PLAN);
    source.apply(SELECT + WINDOW);
    source.loadAsOf("2011-01-01");
    assertThat(source.mirror.rows("id")).containsExactly("2", "3", "4");
    source.sql("UPDATE items SET amount = 9; DELETE FROM items WHERE id = 4");
    source.wantsStock = true;
    source.loadAsOf("2011-01-19");
    assertThat(source.mirror.rows("id", "amount")).containsExactly("2|1", "3|9", "5|9");
    assertThat(source.stock().rows("id")).containsExactly("2", "3", "5");
  }

  @Test
  void rowThatMovesOutOfTheWindowIsUpdatedWhileItIsStillSelected() {
    source.sql(PLAN);
    source.apply(SELECT + WINDOW);
    source.loadAsOf("2011-01-01");
    source.sql(
        "UPDATE items SET month = CASE id WHEN 3 THEN '200901' ELSE '200001' END WHERE id IN (3, 4)");
    source.loadAsOf("2011-01-19");
    assertThat(source.mirror.rows("id", "month"))
        .containsExactly("2|201011", "3|200901", "5|201102");
    Pointer before = source.pointer;
    source.loadAsOf("2011-01-19");
    assertThat(source.pointer).isEqualTo(before);
  }

  @Test
  void afterAnOutageTheWindowReachesBack() {
    source.sql(PLAN);
    source.apply(SELECT + WINDOW);
    source.loadAsOf("2011-01-01");
    source.load();
    assertThat(source.mirror.rows("id")).containsExactly("2", "3", "4", "5", "6");
    assertThat(source.load()).isZero();
  }

  @Test
  void windowsFitDatesTimesAndNumbers() {
    String[][] columns = {
      {"date", "2010-11-30", "2010-12-01", "2011-02-28", "2011-03-01"},
      {
        "timestamptz",
        "2010-11-30 23:59:59.999999Z",
        "2010-12-01 00:00Z",
        "2011-02-28 23:59:59.999999Z",
        "2011-03-01 00:00Z"
      },
      {"int", "20101130", "20101201", "20110228", "20110301"},
      {"int", "201011", "201012", "201102", "201103"},
    };
    for (String[] column : columns) {
      try (Loads plan = new Loads(source.database)) {
        plan.sql(
            """
            DROP TABLE IF EXISTS items; CREATE TABLE items (month %s, amount int); SET timezone = 'UTC';
            ALTER DATABASE %s SET timezone = 'UTC';
            INSERT INTO items VALUES ('%s', 0), ('%s', 0), ('%s', 0), ('%s', 0)
            """
                .formatted(
                    column[0],
                    plan.database.rows("SELECT current_database()").get(0),
                    column[1],
                    column[2],
                    column[3],
                    column[4]));
        plan.apply(WINDOW);
        plan.loadAsOf("2011-01-19");
        plan.sql("UPDATE items SET amount = 1");
        assertThat(plan.loadAsOf("2011-01-19")).as(column[1]).isEqualTo(2);
        assertThat(plan.mirror.rows("amount")).containsExactly("0", "0", "1", "1");
      }
    }
  }

  @Test
  void windowFinerThanItsFieldIsRefused() {
    source.sql(PLAN);
    assertFails(
        ErrorCode.INVALID,
        () -> source.apply(WINDOW.replace("unit: month", "unit: day")),
        "counts in months");
  }

  @Test
  void rowsOfAWindowThatWasDefinedEarlierStayCovered() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 1), (2, 'c', 10), (3, 'c', 100)");
    source.apply("select: {team: a}, delta: {replace: {team: c}}");
    source.load();
    source.load();
    source.apply("select: {team: a}, delta: {replace: {team: d}}");
    source.load();
    source.sql("UPDATE items SET team = 'd' WHERE id = 2");
    source.wantsStock = true;
    source.load();
    assertThat(source.mirror.sum()).isEqualTo(111);
    assertThat(source.stock().sum()).isEqualTo(111);
  }

  @Test
  void scheduledPollThatFindsTheSameRowsStoresNothing() {
    source.sql(ITEMS + "INSERT INTO items VALUES (1, 'a', 1), (2, 'a', 2)");
    for (String keys : List.of("key: [id]", "delta: {replace: {team: a}}")) {
      source.apply(keys);
      source.scheduled = false;
      source.load();
      assertThat(source.load()).isEqualTo(2);
      source.scheduled = true;
      source.sql("UPDATE items SET amount = amount WHERE id = 1");
      source.load();
      assertThat(source.last.content().isEmpty()).isTrue();
      assertThat(source.written).isZero();
      source.sql("UPDATE items SET amount = 3 - amount");
      assertDeliversOnce(2);
    }
  }
}
