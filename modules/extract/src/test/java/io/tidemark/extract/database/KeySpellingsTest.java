package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.request.Content;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Values that stay the same while their bytes change. */
class KeySpellingsTest extends SourceTest {
  private static final String TABLE =
      """
      CREATE TABLE items (id %s, team text DEFAULT 'a', amount int DEFAULT 1, changed_at timestamptz DEFAULT now());
      INSERT INTO items SELECT CAST(v AS %1$s) FROM unnest(string_to_array('%s', '|')) AS v""";
  private static final String COMPARED = "key: [id], deletes: compare, " + BY_TIME;

  static Stream<Arguments> widenings() {
    return Stream.of(
        Arguments.of("char(4)", "char(9)", "a|é b|full"),
        Arguments.of("char(4)", "varchar(9)", "a|é b|full"),
        Arguments.of("char(4)", "text", "a| |full"),
        Arguments.of("varchar(4)", "text", "a|a |full"),
        Arguments.of("date", "timestamp", "infinity|-infinity|0044-03-15 BC"),
        Arguments.of("timestamp(0)", "timestamp", "infinity|-infinity|2026-01-02 03:04:05"),
        Arguments.of("smallint", "real", "-32768|0|7"),
        Arguments.of("int", "float8", "2147483647|0|7"),
        Arguments.of("int", "numeric(12,2)", "-10000|0|7"),
        Arguments.of("real", "float8", "0.1|NaN|Infinity"),
        Arguments.of("numeric(5,1)", "numeric(9,3)", "NaN|0|1.5"),
        Arguments.of("numeric(5,1)", "numeric", "NaN|0|1.5"));
  }

  @ParameterizedTest
  @MethodSource("widenings")
  void summedRowDoesNotComeAgainForAWiderType(String narrow, String wide, String values) {
    source.sql(TABLE.formatted(narrow, values));
    source.apply(SUMMED + BY_TIME);
    assertDeliversOnce(3);
    source.sql("ALTER TABLE items ALTER id TYPE " + wide);
    assertDeliversOnce(0);
  }

  @ParameterizedTest
  @MethodSource("widenings")
  void keysThatGoWithAWideningAreDeletedAsTheStoreSpellsThem(
      String narrow, String wide, String values) {
    source.sql(TABLE.formatted(narrow, values));
    source.apply(COMPARED);
    source.load();
    source.sql("ALTER TABLE items ALTER id TYPE " + wide + "; CREATE TABLE kept AS TABLE items");
    source.sql("DELETE FROM items");
    source.load();
    var deleted = source.images().stream().map(image -> image.split("\\|", -1)[1]).toList();

    source.sql("INSERT INTO items SELECT id FROM kept");
    source.load();
    assertThat(source.images())
        .map(image -> image.split("\\|", -1)[1])
        .hasSize(3)
        .containsExactlyInAnyOrderElementsOf(deleted);
  }

  @Test
  void rowLeavesItsWindowWhileItsKeyLosesItsPadding() {
    source.sql(TABLE.formatted("char(4)", "x|y"));
    source.apply("key: [id], delta: {replace: {team: a}}");
    source.load();
    source.sql("ALTER TABLE items ALTER id TYPE text; UPDATE items SET team = 'b' WHERE id = 'x'");
    source.load();
    assertThat(source.mirror.rows("id", "team")).containsExactly("x|b", "y|a");
  }

  @Test
  void numberWithAnotherScaleIsTheSameKey() {
    source.sql(TABLE.formatted("numeric", "1.0|2"));
    source.apply(COMPARED);
    source.load();
    source.sql("UPDATE items SET id = 1.00, amount = 5 WHERE id = 1");
    source.load();
    assertThat(source.images()).singleElement().asString().startsWith("|1.00|a|5|");
  }

  @Test
  void keyThatIsListedInTwoSpellingsIsDeletedOnce() {
    source.sql(TABLE.formatted("numeric", "1") + "; CREATE TABLE gone (id numeric, seq serial)");
    source.apply("key: [id], deletes: {table: gone, field: seq}, " + BY_TIME);
    source.load();
    source.sql("DELETE FROM items; INSERT INTO gone VALUES (1), (1.0)");
    assertDeliversOnce(1);
  }

  @Test
  void deleteThatIsListedInAnotherCaseArrivesAndOneThatIsNotListedDoesNot() {
    source.sql("CREATE EXTENSION citext;" + TABLE.formatted("citext", "Yy|purged"));
    source.sql("CREATE TABLE gone (id citext, seq serial)");
    source.apply("key: [id], deletes: {table: gone, field: seq}, " + BY_TIME);
    source.load();
    source.sql("DELETE FROM items; INSERT INTO gone VALUES ('yy')");
    source.load();
    assertThat(source.mirror.rows("id")).containsExactly("purged");
  }

  @Test
  void keyThatChangesItsCaseAsItMovesIntoTheWindowStaysOneRow() {
    source.sql("CREATE EXTENSION citext;" + TABLE.formatted("citext", "x|y"));
    source.apply("key: [id], delta: {replace: {team: b}}");
    source.load();
    source.sql("UPDATE items SET id = 'X', team = 'b' WHERE id = 'x'");
    source.load();
    assertThat(source.mirror.rows("id", "team")).containsExactly("X|b", "y|a");
  }

  @ParameterizedTest
  @CsvSource({
    "int, bigint, 99999999999",
    "varchar(2), text, 1234",
    "'numeric(2,1)', numeric, 1.04",
    "'numeric(2,1)', numeric, 10"
  })
  void listedKeyThatNoRowCanHaveIsPassedOver(String key, String listed, String value) {
    source.sql(TABLE.formatted(key, "1") + "; CREATE TABLE log (id " + listed + ", seq serial)");
    source.apply(
        "key: [id], deletes: {table: log, field: seq}, delta: {change_table: log, field: seq}");
    source.load();
    source.sql("INSERT INTO log VALUES ('" + value + "')");
    assertDeliversOnce(0);
  }

  @Test
  void tableOfKeysThatTheSourceWouldRoundIsRefused() {
    source.sql(TABLE.formatted("real", "0.1") + "; CREATE TABLE log (id float8, seq serial)");
    assertFails(
        ErrorCode.INVALID,
        () -> source.apply("key: [id], delta: {change_table: log, field: seq}"),
        "the same type");
  }

  @Test
  void rowsWithKeysOfFarYearsLeaveTheirWindow() {
    source.sql(TABLE.formatted("date", "12000-01-01|0001-01-01 BC|0044-03-15 BC"));
    source.apply("key: [id], delta: {replace: {team: a}}");
    source.load();
    source.sql("UPDATE items SET team = 'b'");
    assertThat(source.load()).isEqualTo(3);
  }

  @Test
  void oldEntryOfAChangeTableDeletesNoRowThatGoesUnlisted() {
    source.sql("CREATE EXTENSION citext;" + TABLE.formatted("citext", "kept|archived"));
    source.sql("CREATE TABLE log (id citext, seq serial); INSERT INTO log SELECT id FROM items");
    source.apply("key: [id], delta: {change_table: log, field: seq}");
    source.load();
    source.sql("DELETE FROM items WHERE id = 'archived'; INSERT INTO log VALUES ('kept')");
    assertDeliversOnce(1);
  }

  @Test
  void respelledKeyOfAnUnknownTypeComesAfterItsDeleteAndInOrder() {
    source.sql(TABLE.formatted("interval", "1 day"));
    source.apply(COMPARED);
    source.load();
    source.sql("UPDATE items SET id = '24 hours'");
    source.load();
    assertThat(source.images()).map(image -> image.charAt(0)).containsExactly('D', '|');
    assertThat(source.last.content().keys()).isEqualTo(Content.Keys.REPEATED);
  }
}
