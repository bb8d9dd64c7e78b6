package io.tidemark.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Locale;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void numbersAlignRightAndTextLeft() {
    Table table = new Table("team", "amount");
    table.add("north", "-1.50");
    table.add("", "1234567.00");
    assertThat(table.takeLines().lines())
        .containsExactly("team       amount", "north       -1.50", "       1234567.00");
  }

  @Test
  void csvValueOfAnyLengthIsCut() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(System.in, new PrintStream(out), System.err, Map.of());
    byte[] csv = ("id,data,note\n1," + "f".repeat(17 << 20) + ",\n").getBytes(UTF_8);
    CsvTable.print(new ByteArrayInputStream(csv), terminal, 1);
    assertThat(out.toString(UTF_8)).endsWith("\n 1  " + "f".repeat(120) + "...\n");
  }

  @Property(seed = "3", tries = 200)
  void noCellSteersTheTerminal(@ForAll String cell) {
    Table table = new Table("a");
    table.add("\u001b[2J" + cell + "\n");
    assertThat(table.takeLines().substring("a\n".length()).stripTrailing().chars())
        .noneMatch(Character::isISOControl);
  }

  @Property(seed = "3", tries = 200)
  void numbersAreGroupedAsTheJdkGroupsThem(@ForAll long number) {
    assertThat(Text.number(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
  }
}
