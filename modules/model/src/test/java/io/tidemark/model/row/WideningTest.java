package io.tidemark.model.row;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          integer                        | bigint                      | bigint
          integer                        | numeric(10,0)               | numeric(10,0)
          bigint                         | numeric(15,2)               | numeric(21,2)
          numeric(15,2)                  | numeric(10,4)               | numeric(17,4)
          numeric(1000,0)                | numeric(10,4)               | numeric
          integer                        | real                        | double precision
          bigint                         | double precision            | numeric
          character(4)                   | character varying(10)       | character varying(10)
          character(12)                  | character varying(10)       | text
          integer[]                      | numeric(5,2)[]              | numeric(12,2)[]
          date                           | timestamp without time zone | timestamp without time zone
          timestamp(3) with time zone    | timestamp with time zone    | timestamp with time zone
          timestamp without time zone    | timestamp with time zone    |
          integer                        | text                        |
          """)
  void commonTypeIsTheNarrowestThatLosesNothing(String a, String b, String common) {
    Optional<ColumnType> expected = Optional.ofNullable(common).map(ColumnType::parse);
    assertThat(Widening.common(ColumnType.parse(a), ColumnType.parse(b))).isEqualTo(expected);
    assertThat(Widening.common(ColumnType.parse(b), ColumnType.parse(a))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          smallint         | bigint
          integer          | bigint
          bigint           | numeric
          numeric(15,2)    | numeric(38,2)
          numeric(38,2)    | numeric(50,2)
          double precision | numeric
          """)
  void sumsHaveRoom(String type, String sum) {
    assertThat(Widening.ofSum(ColumnType.parse(type))).hasToString(sum);
  }

  @Property(seed = "1", tries = 300)
  void anyTwoNumberTypesHaveACommonOneThatHoldsBoth(
      @ForAll("numbers") ColumnType a, @ForAll("numbers") ColumnType b) {
    ColumnType common = Widening.common(a, b).orElseThrow();
    assertThat(List.of(a, b)).allMatch(type -> Widening.holds(Widening.ofSum(common), type));
    assertThat(List.of(a, b)).allMatch(type -> Widening.holds(common, type));
  }

  @Provide
  Arbitrary<ColumnType> numbers() {
    return Arbitraries.oneOf(
        Arbitraries.of("smallint", "integer", "bigint", "numeric", "real", "double precision")
            .map(ColumnType::parse),
        Arbitraries.integers()
            .between(1, 40)
            .tuple2()
            .map(digits -> ColumnType.of("numeric", digits.get1(), digits.get2())));
  }
}
