package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Login;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import io.tidemark.testing.TestDatabase;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class H2DialectTest extends LoadContract {
  @TempDir Path folder;

  @Override
  TestDatabase newDatabase() {
    return new TestDatabase("jdbc:h2:" + folder.resolve("source"));
  }

  @Override
  String slowQuery() {
    return "SELECT count(*) FROM system_range(1, 100000000000) WHERE mod(x, 7) = 9";
  }

  @Test
  void typesArriveExactlyOrAreRefused() {
    database.execute(
        """
        CREATE TABLE t (a boolean, b uuid, c timestamp with time zone, d time(3), e blob, f decfloat,
          g enum('ok'), h json, i char(3), j real);
        INSERT INTO t VALUES (true, '00000000-0000-0000-0000-000000000001', '2026-01-01 01:00:00+01',
          '12:30:00', X'00ff', 1e-20, 'ok', JSON '1', 'a', 0.5);
        CREATE TABLE r (a timestamp(9), b integer array)
        """);
    Selection selection =
        new Selection(
            Map.of(
                "a", new Condition.Equal("true"),
                "c", new Condition.Equal("2026-01-01"),
                "d", new Condition.Equal("12:30"),
                "e", new Condition.Equal("00ff")));
    assertThat(rows(new Origin.Table("c", "public.t"), selection))
        .containsExactly(
            "true|00000000-0000-0000-0000-000000000001|2026-01-01 00:00:00+00:00|12:30|\\x00ff|0.00000000000000000001|ok|\\x31|a  |0.5");
    assertThat(types(describe("r")))
        .containsExactly(
            "its type TIMESTAMP(9) has no exact counterpart",
            "its type INTEGER ARRAY has no exact counterpart");
  }

  @Test
  void mistypedPathMakesNoDatabase() {
    source.close();
    source = new SourceDatabase(Login.of(database.url() + "2"));
    assertThatThrownBy(() -> describe("items")).hasMessageContaining("not found");
    assertThat(folder.resolve("source2.mv.db")).doesNotExist();
  }

  @Test
  void missingDriverIsNamedWithoutTheLogin() {
    assertThatThrownBy(
            () -> new SourceDatabase(Login.of("jdbc:other://localhost/db?password=hunter2")))
        .hasMessageContainingAll("no JDBC driver for jdbc:other://localhost/db", "drivers folder")
        .hasMessageNotContaining("hunter2");
  }

  @Override
  String longTextType() {
    return "clob";
  }
}
