package io.tidemark.extract.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueSpellingsTest {
  private static Definitions of(String type) {
    return new Definitions("v " + type, "w " + type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          numeric; 1.234.567; 1234567
          numeric; 12,34,567.5; 1234567.5
          numeric; 0,125; 0.125
          numeric; 1234,567; 1234.567
          numeric; 1 234,567; 1234.567
          numeric; +.5; 0.5
          numeric; 1.234e2; 123.4
          numeric; 1234567890123456789,25-; -1234567890123456789.25
          numeric(15,2); 1.5000; 1.50
          numeric(15,2); 9999999999999.99; 9999999999999.99
          numeric(2,2); 0; 0.00
          bigint; -9223372036854775808; -9223372036854775808
          bigint; 007; 7
          bigint; 12.0; 12
          boolean; X; true
          boolean; No; false
          date; 1.2.2026; 2026-02-01
          date; 3. März 2026; 2026-03-03
          date; 02/02/2026; 2026-02-02
          date; 99991231; 9999-12-31
          date; 00000000; null
          date; 00.00.0000; null
          timestamp without time zone; 20260131235959; 2026-01-31 23:59:59
          timestamp without time zone; 20260131235959.1234567; 2026-01-31 23:59:59.123456
          timestamp without time zone; 1/31/2026 12:05 AM; 2026-01-31 00:05:00
          timestamp without time zone; 31.01.2026 9:05:01; 2026-01-31 09:05:01
          timestamp without time zone; 2026-01-31 24:00:00; 2026-02-01 00:00:00
          timestamp without time zone; 0000-00-00 00:00:00; null
          timestamp with time zone; 2026-01-31T00:30:00.5+01:00; 2026-01-30 23:30:00.5+00:00
          timestamp with time zone; 2026-01-31 10:00:00 -0530; 2026-01-31 15:30:00+00:00
          timestamp with time zone; 2026-01-31T10:00Z; 2026-01-31 10:00:00+00:00
          """)
  void valueIsRead(String type, String text, String value) {
    assertThat(of(type).push("v;w\n" + text + ";")).containsExactly(value + "|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          numeric; 1,23,4
          numeric; 1 2
          numeric; -5-
          numeric; (5
          numeric; 1e99999
          numeric; 5%
          numeric(4,2); 100
          bigint; 9223372036854775808
          boolean; maybe
          date; 2026-02-29
          date; 13/13/2026
          date; 31/01/26
          date; 46053
          date; 2026-01-31 10:00
          timestamp without time zone; 2026-01-31 25:00
          timestamp without time zone; 2026-01-31 10:00+01
          timestamp with time zone; 2026-01-31 10:00 CST
          """)
  void valueThatDoesNotFitIsRefusedWithLineAndField(String type, String text) {
    assertThatThrownBy(() -> of(type).push("v;w\n" + text + ";"))
        .hasMessageStartingWith("body:2: field \"v\": \"" + text);
  }

  @Test
  void ambiguousValueIsRefusedWithTheKeyThatSettlesIt() {
    Definitions dates = of("date");
    assertThatThrownBy(() -> dates.push("v,w\n01/02/2026,2026-01-31"))
        .hasMessageContainingAll("body:2", "01/02/2026", "date_format");
    dates.dateFormat = "MM/dd/yy HH:mm";
    assertThat(dates.push("v,w\n01/02/2026,1/31/26")).containsExactly("2026-01-02|2026-01-31");
    dates.dateFormat = "DDMMYYYY";
    assertThat(dates.push("v,w\n01/02/2026,31012026")).containsExactly("2026-02-01|2026-01-31");

    Definitions numbers = of("numeric");
    for (String body : List.of("v,w\n\"1,234\",1", "v;w\n1.234;1", "v;w\n(1,234);1")) {
      assertThatThrownBy(() -> numbers.push(body)).hasMessageContainingAll("body:2", "decimal:");
    }
    numbers.decimal = ",";
    assertThat(numbers.push("v;w\n1,234;1.234")).containsExactly("1.234|1234");
    assertThatThrownBy(() -> numbers.push("v;w\n1.5;1")).hasMessageContaining("\"decimal\"");
  }

  @Test
  void laterLineSettlesAnEarlierOneHoweverFarBelow() {
    String filler = "7;7\n".repeat(100_000);
    assertThat(of("numeric").push("v;w\n1.234;1,234\n" + filler + "1,5;\n"))
        .hasSize(100_002)
        .startsWith("1234|1.234");
    assertThat(of("date").push("v,w\n01/02/2026,\n,01/13/2026")).startsWith("2026-01-02|null");
  }

  @Test
  void pointInACommaSeparatedFileIsADecimalPointUnlessTheFileShowsOtherwise() {
    assertThat(of("numeric").push("v,w\n1.234,12.500")).containsExactly("1.234|12.500");
    assertThat(of("numeric").push("v,w\n1.234,1\n\"1.234,5\",1")).startsWith("1234|1");
  }

  @Test
  void evidenceThatContradictsItselfSettlesNothing() {
    assertThatThrownBy(() -> of("numeric").push("v;w\n1,5;\n1,234;\n2.5;"))
        .hasMessageContainingAll("body:4", "decimal:");
    assertThatThrownBy(() -> of("date").push("v;w\n13/01/2026;\n01/13/2026;\n01/02/2026;"))
        .hasMessageContaining("date_format");
  }

  @Property(tries = 300, seed = "1")
  void numbersAsAnyLocaleWritesThemAreReadExactly(
      @ForAll long unscaled,
      @ForAll @IntRange(max = 6) int scale,
      @ForAll @IntRange(max = 4) int locale,
      @ForAll boolean grouped) {
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    Locale language = Locale.forLanguageTag(List.of("en", "de", "fr", "de-CH", "sv").get(locale));
    DecimalFormat format = new DecimalFormat("#,##0.0", DecimalFormatSymbols.getInstance(language));
    String evidence = format.format(0.5);
    format.setGroupingUsed(grouped);
    format.setMinimumFractionDigits(scale);
    format.setMaximumFractionDigits(scale);
    assertThat(of("numeric").push("v;w\n" + format.format(value) + ";\n;" + evidence))
        .startsWith(value.toPlainString() + "|null");
  }

  @Property(tries = 300, seed = "1")
  void datesInAnyUsualPatternAreReadExactly(
      @ForAll @IntRange(min = -40_000, max = 40_000) int days,
      @ForAll @IntRange(max = 6) int pattern) {
    LocalDate date = LocalDate.ofEpochDay(days);
    DateTimeFormatter format =
        DateTimeFormatter.ofPattern(
            List.of(
                    "M/d/yyyy",
                    "dd/MM/yyyy",
                    "d.M.yyyy",
                    "yyyyMMdd",
                    "dd-MM-yyyy",
                    "MMMM d, yyyy",
                    "d MMM yyyy")
                .get(pattern),
            Locale.ENGLISH);
    assertThat(
            of("date")
                .push(
                    "v;w\n"
                        + format.format(date)
                        + ";\n"
                        + format.format(LocalDate.of(2026, 1, 31))
                        + ";"))
        .startsWith(date + "|null");
  }
}
