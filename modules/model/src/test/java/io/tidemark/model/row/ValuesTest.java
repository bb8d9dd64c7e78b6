package io.tidemark.model.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ValuesTest {
  @Property(tries = 500, seed = "1")
  void decimalKeepsItsDigitsAndScale(
      @ForAll BigInteger digits,
      @ForAll @IntRange(max = 30) int scale,
      @ForAll @IntRange(max = 25) int zeros) {
    BigDecimal value = new BigDecimal(digits.multiply(BigInteger.TEN.pow(zeros)), scale);
    assertThat(throughRow(ColumnType.NUMERIC, value)).isEqualTo(value);
  }

  @Example
  void decimalHasTheBytesThatPostgresSends() {
    RowBuilder builder = new RowBuilder();
    Numerics.add(builder, new BigDecimal("-12345.60"));
    Row row = builder.build();
    // SELECT numeric_send(-12345.60)
    assertThat(HexFormat.of().formatHex(row.buffer(), row.offset(0), row.end()))
        .isEqualTo("0003000140000002000109291770");
  }

  @Example
  void infiniteTimesStayInfinite() {
    assertThat(throughRow(ColumnType.DATE, LocalDate.MIN)).isEqualTo(LocalDate.MIN);
    assertThat(throughRow(ColumnType.TIMESTAMP, LocalDateTime.MAX)).isEqualTo(LocalDateTime.MAX);
    assertThat(throughRow(ColumnType.TIMESTAMPTZ, Instant.MIN)).isEqualTo(Instant.MIN);
  }

  @Example
  void numberTooLongToSpellOutIsRefused() {
    assertThat(Literals.format(Literals.parse(ColumnType.NUMERIC, "1e308"))).hasSize(309);
    for (String text : List.of("1e999999999", "1e-999999999", "0e-999999999")) {
      assertThatThrownBy(() -> Literals.parse(ColumnType.NUMERIC, text))
          .hasMessageContaining("not a value");
    }
  }

  private static Object throughRow(ColumnType type, Object value) {
    RowBuilder builder = new RowBuilder();
    Values.add(builder, type.kind(), value);
    return Values.read(type.kind(), builder.build(), 0);
  }
}
