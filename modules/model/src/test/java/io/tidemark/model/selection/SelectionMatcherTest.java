package io.tidemark.model.selection;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.row.ColumnType;
import java.util.Optional;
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
}
