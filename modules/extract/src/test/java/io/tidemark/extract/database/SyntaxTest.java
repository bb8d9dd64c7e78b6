package io.tidemark.extract.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class SyntaxTest {
  @Test
  void semicolonsInPostgresQuotesAndCommentsAreText() {
    for (String sql :
        List.of(
            "SELECT $$;$$, $a$ $$; $a$",
            "SELECT E'\\';', 'C:\\', ';'",
            "SELECT /* /* ; */ ; */ 1 AS \";\"",
            "SELECT ARRAY[';]']")) {
      assertThat(Syntax.POSTGRES.oneQuery(sql + "; -- end;")).isEqualTo(sql);
    }
  }

  @Test
  void quotesThatOnlySeemOpenHideNoStatement() {
    for (String sql :
        List.of(
            "SELECT 'C:\\'; SELECT 2 --'",
            "SELECT 1 AS a$b$; SELECT 2 AS c$b$",
            "SELECT E'a'\n'\\''; SELECT 2 --'",
            "SELECT date'\\'; SELECT 2 --'",
            "SELECT 1 --\r; SELECT 2")) {
      assertThatThrownBy(() -> Syntax.POSTGRES.oneQuery(sql), sql)
          .hasMessageContaining("more than one statement");
    }
  }

  @Test
  void backslashFollowsTheModeOfMariaDb() {
    String sql = "SELECT 'a\\'; SELECT 2 # '";
    assertThat(Syntax.ofMariaDb("").oneQuery(sql)).isEqualTo(sql);
    assertThatThrownBy(() -> Syntax.ofMariaDb("NO_BACKSLASH_ESCAPES").oneQuery(sql))
        .hasMessageContaining("more than one statement");
  }

  @Test
  void commentThatMariaDbRunsIsCode() {
    assertThatThrownBy(() -> Syntax.ofMariaDb("").oneQuery("SELECT 1 /*! ; SELECT 2 */"))
        .hasMessageContaining("more than one statement");
  }

  @Test
  void whatIsLeftOpenIsRefused() {
    for (String sql : List.of("SELECT 'a", "SELECT (1", "SELECT 1 /* a", "SELECT $$a")) {
      assertThatThrownBy(() -> Syntax.STANDARD.oneQuery(sql), sql).hasMessageContaining("open");
    }
  }
}
