package io.tidemark.model.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.error.TidemarkException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SignsTest {
  @Property(seed = "1", tries = 300)
  void decimalsAreNegatedAsBigDecimalDoesIt(
      @ForAll BigInteger digits, @ForAll @IntRange(max = 9) int scale) {
    BigDecimal value = new BigDecimal(digits, scale);
    assertNegates(ColumnType.NUMERIC, value, value.negate());
  }

  @Example
  void zeroAndNanStayAndTheInfinitiesSwap() {
    assertNegates(ColumnType.NUMERIC, new BigDecimal("0.00"), new BigDecimal("0.00"));
    assertNegates(ColumnType.NUMERIC, Double.NaN, Double.NaN);
    assertNegates(ColumnType.NUMERIC, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    assertNegates(ColumnType.NUMERIC, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    assertNegates(ColumnType.DOUBLE, 0.0, 0.0);
    assertNegates(ColumnType.REAL, 1.5, -1.5);
    assertNegates(ColumnType.INTEGER, null, null);
  }

  @Example
  void onlyTheLowestIntegerHasNoNegative() {
    Map.of(
            ColumnType.SMALLINT,
            -32_768L,
            ColumnType.INTEGER,
            (long) Integer.MIN_VALUE,
            ColumnType.BIGINT,
            Long.MIN_VALUE)
        .forEach(
            (type, lowest) -> {
              assertNegates(type, lowest + 1, -(lowest + 1));
              assertThat(signs(type).canNegate(row(type, lowest))).isFalse();
              assertThatThrownBy(() -> signs(type).negated(row(type, lowest)))
                  .isInstanceOf(TidemarkException.class)
                  .hasMessageContaining("has no negative");
            });
  }

  private static void assertNegates(ColumnType type, Object value, Object negative) {
    assertThat(signs(type).canNegate(row(type, value))).isTrue();
    assertThat(signs(type).negated(row(type, value)).copy().buffer())
        .isEqualTo(row(type, negative).buffer());
  }

  private static Signs signs(ColumnType type) {
    List<Column> columns =
        List.of(
            new Column("id", ColumnType.INTEGER, false),
            new Column("amount", type, true),
            new Column("note", ColumnType.TEXT, true));
    return new Signs(new Shape(columns, List.of("id"), List.of("amount")));
  }

  private static Row row(ColumnType type, Object value) {
    RowBuilder row = new RowBuilder().addInt(7);
    Values.add(row, type.kind(), value);
    return row.addText("-1").build().copy();
  }
}
