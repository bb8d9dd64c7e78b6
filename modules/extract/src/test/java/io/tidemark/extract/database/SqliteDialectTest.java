package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.extract.Cancellation;
import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.testing.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteDialectTest extends LoadContract {
  @TempDir Path folder;

  @Override
  TestDatabase newDatabase() {
    TestDatabase created = new TestDatabase("jdbc:sqlite:" + folder.resolve("source.db"));
    // Otherwise a reader keeps writers out.
    created.execute("PRAGMA journal_mode = WAL");
    return created;
  }

  @Override
  String slowQuery() {
    return "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10000000000) SELECT count(*) FROM n";
  }

  @Test
  void timesCompareAsTimesHoweverTheyAreSpelled() {
    database.execute("CREATE TABLE t (id integer PRIMARY KEY, at datetime)");
    database.execute(
        """
        INSERT INTO t VALUES (1, '2026-01-01T09:00:00Z'), (2, '2026-01-01T10:00:00.5Z'),
          (3, '2026-01-01 11:00:00+02:00'), (4, '2026-01-01 06:00:00-05:00')
        """);
    Condition fromTen = new Condition.Range(Optional.of("2026-01-01 10:00:00"), Optional.empty());
    assertThat(rows(new Origin.Table("c", "t"), new Selection(Map.of("at", fromTen))))
        .containsExactly("2|2026-01-01 10:00:00.5", "4|2026-01-01 11:00:00");
  }

  @Test
  void valueOfAnotherTypeThanItsColumnIsABadRow() {
    for (String value :
        List.of("amount = 'n/a'", "changed = 1767225600", "team = 'a' || char(0)")) {
      database.execute(
          "UPDATE items SET amount = NULL, changed = NULL, " + value + " WHERE id = 3");
      assertThatThrownBy(() -> rows("items"))
          .hasMessageContainingAll("id 3", '"' + value.replaceFirst(" .*", "") + '"');
    }
  }

  @Test
  void expressionWithNoDeclaredTypeIsText() {
    Origin.Query query = new Origin.Query("c", "SELECT team || '!' AS a FROM items WHERE id = 1");
    assertThat(rows(query, Selection.ALL)).containsExactly("it's!");
  }

  @Test
  void connectionIsStillReadOnlyAfterItHasDescribedAQuery() {
    assertThatThrownBy(
            () ->
                source.withSession(
                    "write",
                    new Cancellation(),
                    session -> {
                      session.describe(new Origin.Query("c", "SELECT id FROM items"));
                      session.execute("DELETE FROM items");
                      return session;
                    }))
        .hasMessageContaining("readonly");
  }

  @Test
  void mistypedPathMakesNoDatabase() {
    source.close();
    source = new SourceDatabase(Login.of(database.url() + "2"));
    assertThatThrownBy(() -> describe("items")).hasMessageContaining("connect to");
    assertThat(folder.resolve("source.db2")).doesNotExist();
  }

  @Override
  String longText(int length) {
    return "hex(zeroblob(" + length / 2 + "))";
  }
}
