package io.tidemark.model.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.model.row.ColumnType;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.SelectionMatcher;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DisjointnessTest {
  private static Condition range(String from, String to) {
    return new Condition.Range(Optional.of(from), Optional.of(to));
  }

  @Property(seed = "7", tries = 2000)
  void provenConditionsShareNoValue(
      @ForAll("conditions") Condition a, @ForAll("conditions") Condition b) {
    Predicate<Optional<Object>> both =
        SelectionMatcher.of(a, ColumnType.INTEGER).and(SelectionMatcher.of(b, ColumnType.INTEGER));
    boolean overlap =
        both.test(Optional.empty())
            || LongStream.rangeClosed(-1, 7).anyMatch(value -> both.test(Optional.of(value)));
    assertThat(overlap && Disjointness.proves(a, b, ColumnType.INTEGER)).isFalse();
  }

  @Test
  void usualWaysToKeepFeedsApartAreProven() {
    Condition year = range("2026-01", "2026-12");
    assertThat(Disjointness.proves(year, range("2027-01", "2027-12"), ColumnType.TEXT)).isTrue();
    assertThat(Disjointness.proves(year, new Condition.Not(year), ColumnType.TEXT)).isTrue();
    assertThat(Disjointness.proves(range("2", "9"), range("10", "20"), ColumnType.INTEGER))
        .isTrue();
    assertThat(
            Disjointness.proves(
                new Condition.Like("a%"), new Condition.Like("b%"), ColumnType.TEXT))
        .isTrue();
  }

  @Test
  void rangesThatOverlapUnderSomeCollationAreNotApart() {
    assertThat(Disjointness.proves(range("A", "Z"), range("a", "z"), ColumnType.TEXT)).isFalse();
  }

  @Provide
  Arbitrary<Condition> conditions() {
    Arbitrary<String> value = Arbitraries.integers().between(0, 6).map(String::valueOf);
    Arbitrary<Condition> leaf =
        Arbitraries.oneOf(
            value.map(Condition.Equal::new),
            Arbitraries.just(new Condition.Null()),
            value.tuple2().map(ends -> range(ends.get1(), ends.get2())),
            value.map(from -> new Condition.Range(Optional.of(from), Optional.empty())),
            value.map(to -> new Condition.Range(Optional.empty(), Optional.of(to))));
    return Arbitraries.recursive(
        () -> leaf,
        inner ->
            Arbitraries.oneOf(
                inner.map(Condition.Not::new),
                inner.list().ofSize(2).map(Condition.AnyOf::new),
                inner.list().ofSize(2).map(Condition.AllOf::new)),
        0,
        2);
  }
}
