package io.tidemark.model.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.row.ColumnType;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class SelectionMatcherTest {
  @Property(tries = 2000, seed = "1")
  void likeAgreesWithARegularExpression(
      @ForAll @Chars({'a', 'b', '%', '_'}) @StringLength(max = 6) String pattern,
      @ForAll @Chars({'a', 'b'}) @StringLength(max = 6) String text) {
    assertThat(
            SelectionMatcher.of(new Condition.Like(pattern), ColumnType.TEXT)
                .test(Optional.of(text)))
        .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
  }

  @Test
  void negatedConditionHoldsForNull() {
    assertThat(
            SelectionMatcher.of(new Condition.Not(new Condition.Equal("1")), ColumnType.BIGINT)
                .test(Optional.empty()))
        .isTrue();
  }

  @Test
  void rangeOfUuidsFollowsTheirDigits() {
    String rest = "0000000-0000-0000-0000-000000000000";
    Predicate<Optional<Object>> middle =
        SelectionMatcher.of(
            new Condition.Range(Optional.of("4" + rest), Optional.of("c" + rest)), ColumnType.UUID);
    assertThat(
            Stream.of("3", "4", "7", "8", "c", "d")
                .filter(digit -> middle.test(Optional.of(UUID.fromString(digit + rest)))))
        .containsExactly("4", "7", "8", "c");
  }

  @Test
  void realMeetsTheConditionThatSpellsIt() {
    assertThat(SelectionMatcher.of(new Condition.Equal("0.1"), ColumnType.REAL))
        .accepts(Optional.of((double) 0.1f))
        .rejects(Optional.of((double) Math.nextUp(0.1f)));
  }

  @Test
  void valueThatOnlyTheDatabaseCanReadIsRefused() {
    Predicate<Optional<Object>> local =
        SelectionMatcher.of(new Condition.Equal("::1"), ColumnType.of("inet"));
    assertThatThrownBy(() -> local.test(Optional.of(new byte[20])))
        .hasMessageContaining("type inet");
  }
}
