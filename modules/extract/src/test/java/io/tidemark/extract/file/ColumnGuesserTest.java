package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.definition.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnGuesserTest {
  @TempDir Path folder;

  private List<ColumnGuesser.Guess> guess(String text) throws IOException {
    return ColumnGuesser.guess(
        Files.writeString(folder.resolve("a.csv"), text), FileFormat.DETECTED);
  }

  @Test
  void typesFollowFromTheValuesAndLeadingZerosStayText() throws IOException {
    List<ColumnGuesser.Guess> columns =
        guess(
            """
            Cost report;;
            id;code;amount;day;at;zoned;open;note;
            200000000;007;12;20260131;2026-01-31 10:00;2026-01-31T10:00:00Z;true;;
            200000001;120;1.234,50-;00000000;2026-01-31;2026-01-31T10:00:00+01:00;true;;
            """);
    assertThat(columns.stream().map(column -> column.name() + " " + column.type()))
        .containsExactly(
            "id integer",
            "code text",
            "amount decimal",
            "day date",
            "at timestamp",
            "zoned timestamptz",
            "open boolean",
            "note text");
    assertThat(columns.get(0).unique()).isTrue();
    assertThat(columns.get(6).unique()).isFalse();
  }

  @Test
  void ambiguousColumnStaysTextAndNamesTheKeyThatSettlesIt() throws IOException {
    ColumnGuesser.Guess day = guess("{\"day\":\"01/02/2026\"}").get(0);
    assertThat(day.type()).isEqualTo("text");
    assertThat(day.question().orElseThrow()).contains("date_format");
  }
}
