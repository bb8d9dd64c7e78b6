package io.tidemark.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TableTest {
  @Test
  void numbersAlignRightAndTextLeft() {
    Table table = new Table("team", "amount");
    table.add("north", "-1.50");
    table.add("", "1234567.00");
    assertThat(table.lines())
        .containsExactly("team       amount", "north       -1.50", "       1234567.00");
  }

  @Property(seed = "3", tries = 200)
  void noCellSteersTheTerminal(@ForAll String cell) {
    Table table = new Table("a");
    table.add("\u001b[2J" + cell + "\n");
    assertThat(table.lines().get(1).chars()).noneMatch(Character::isISOControl);
  }

  @Property(seed = "3", tries = 200)
  void numbersAreGroupedAsTheJdkGroupsThem(@ForAll long number) {
    assertThat(Text.number(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
  }
}
