package io.tidemark.extract.file;

import static io.tidemark.model.row.RecordMode.ADDITIVE;
import static io.tidemark.model.row.RecordMode.AFTER;
import static io.tidemark.model.row.RecordMode.BEFORE;
import static io.tidemark.model.row.RecordMode.DELETE;
import static io.tidemark.model.row.RecordMode.NEW;
import static io.tidemark.model.row.RecordMode.REVERSE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pack.MemoryPackages;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class ImagesTest {
  private static final String HEADER = "recordmode,id,team,amount\n";

  private final Definitions items = Definitions.items();

  @Test
  void rowWithNoModeFieldHasTheOnlyModeThatMakesSense() {
    assertThat(items.push("id,team,amount\n1,a,1")).containsExactly("1|a|1.00");
    items.images = Set.of(ADDITIVE);
    assertThat(items.push("id,team,amount\n1,a,1")).containsExactly("A 1|a|1.00");
    items.images = Set.of(NEW, REVERSE);
    assertThatThrownBy(() -> items.push("id,team,amount\n1,a,1"))
        .hasMessageContaining("recordmode");
  }

  @Test
  void undeclaredModeFailsThePush() {
    assertThatThrownBy(() -> items.push(HEADER + ",1,a,1\nD,1,,"))
        .hasMessageContainingAll("body:3", "delete", "images");
  }

  @Test
  void deleteImageNeedsAndKeepsOnlyItsKey() {
    items.images = Set.of(AFTER, DELETE);
    assertThat(items.push(HEADER + "D,1,a,junk\nd,2"))
        .containsExactly("D 1|null|null", "D 2|null|null");
    assertThat(items.push("recordmode,id\nD,1")).containsExactly("D 1|null|null");
    assertThatThrownBy(() -> items.push("recordmode,id\nD,1\n,2"))
        .hasMessageContainingAll("body:3", "\"team\"");
  }

  @Test
  void plainSignsAreReversedInBeforeAndReverseImages() {
    items.images = Set.of(AFTER, BEFORE, REVERSE);
    items.plainSigns = true;
    assertThat(items.push(HEADER + "X,1,a,10\n,1,a,30\nR,2,a,-5\nR,3,a,"))
        .containsExactly("X 1|a|-10.00", "1|a|30.00", "R 2|a|5.00", "R 3|a|null");
  }

  @Test
  void flaggedRowBecomesADeleteImage() {
    Definitions flagged = new Definitions("id bigint", "gone text");
    flagged.key = List.of("id");
    flagged.images = Set.of(AFTER, DELETE);
    flagged.deletes = Optional.of(new Deletes.Flag("gone"));
    assertThat(flagged.push("id,gone\n1,X\n2,\n3,0")).containsExactly("D 1|null", "2|null", "3|0");
  }

  @Test
  void rowThatNoLongerMatchesLeavesTheStore() {
    items.select = new Selection(Map.of("team", new Condition.Equal("a")));
    assertThat(items.push(HEADER + ",1,a,1\n,2,b,2")).containsExactly("1|a|1.00", "D 2|null|null");
    items.images = Set.of(AFTER, BEFORE);
    assertThat(items.push(HEADER + "X,1,a,-1\n,1,b,1\nX,2,a,-2\n,2,a,3\nX,3,a,-3"))
        .containsExactly("R 1|a|-1.00", "X 2|a|-2.00", "2|a|3.00", "X 3|a|-3.00");
  }

  @Test
  void digestTellsPushesApartByTheirBytes() {
    Function<String, String> digest =
        row ->
            items
                .push(
                    new ByteArrayInputStream((HEADER + row).getBytes(UTF_8)),
                    Definitions.feeding(StoreKind.STANDARD, false),
                    new MemoryPackages())
                .digest();
    assertThat(digest.apply(",1,a,1"))
        .isEqualTo(digest.apply(",1,a,1"))
        .isNotEqualTo(digest.apply(",1,a,2"));
  }
}
