package io.tidemark.model.row;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** PostgreSQL's binary form of {@code numeric}: four 16-bit words, then digits in base 10,000. */
public final class Numerics {
  private static final int NEGATIVE = 0x4000;
  private static final int NAN = 0xC000;
  private static final int INFINITY = 0xD000;
  private static final int MINUS_INFINITY = 0xF000;

  private static final long[] POWERS = {1, 10, 100, 1000};
  private static final int MAX_SCALE = 16_383;
  private static final int MAX_WHOLE_DIGITS = 131_072;

  private Numerics() {}

  /** A {@link BigDecimal}, or a {@link Double} for NaN and the infinities. */
  public static Number read(Row row, int field) {
    ByteBuffer words = ByteBuffer.wrap(row.buffer(), row.offset(field), row.length(field));
    int count = words.getChar();
    int weight = words.getShort();
    int sign = words.getChar();
    int scale = words.getChar();
    if (sign >= NAN) {
      return switch (sign) {
        case NAN -> Double.NaN;
        case INFINITY -> Double.POSITIVE_INFINITY;
        default -> Double.NEGATIVE_INFINITY;
      };
    }
    BigDecimal value =
        digits(words, count)
            .scaleByPowerOfTen((weight + 1 - count) * 4)
            .setScale(scale, RoundingMode.UNNECESSARY);
    return sign == NEGATIVE ? value.negate() : value;
  }

  // Four at a time, which a long holds.
  private static BigDecimal digits(ByteBuffer words, int count) {
    BigDecimal all = BigDecimal.ZERO;
    for (int done = 0; done < count; done += 4) {
      int more = Math.min(4, count - done);
      long some = 0;
      for (int i = 0; i < more; i++) {
        some = some * 10_000 + words.getShort();
      }
      all =
          done == 0
              ? BigDecimal.valueOf(some)
              : all.movePointRight(4 * more).add(BigDecimal.valueOf(some));
    }
    return all;
  }

  /** Adds a {@link BigDecimal}, or a {@link Double} that is NaN or infinite. */
  public static void add(RowBuilder row, Number number) {
    if (number instanceof BigDecimal value) {
      addDecimal(row, value);
      return;
    }
    double special = number.doubleValue();
    checkArgument(!Double.isFinite(special), "a finite numeric must be a BigDecimal");
    int infinity = special > 0 ? INFINITY : MINUS_INFINITY;
    addWords(row, new byte[8], 8, 0, Double.isNaN(special) ? NAN : infinity, 0);
  }

  /** Adds {@code unscaled} / 10^{@code scale}. More than 15 digits could overflow when padded. */
  public static void add(RowBuilder row, long unscaled, int scale) {
    int padding = -scale & 3;
    byte[] words = new byte[8 + 2 * 5];
    int at = words.length;
    for (long rest = Math.abs(unscaled) * POWERS[padding]; rest != 0; rest /= 10_000) {
      at -= 2;
      Row.SHORT.set(words, at, (short) (rest % 10_000));
    }
    addWords(row, words, at, (scale + padding) / 4, unscaled < 0 ? NEGATIVE : 0, scale);
  }

  /** Adds the negative of another row's field. Zero and NaN have no sign. */
  static void addNegated(RowBuilder row, Row from, int field) {
    byte[] words =
        Arrays.copyOfRange(from.buffer(), from.offset(field), from.fieldStart(field + 1));
    int sign = (char) (short) Row.SHORT.get(words, 4);
    int flip = sign > NAN ? INFINITY ^ MINUS_INFINITY : words.length > 8 ? NEGATIVE : 0;
    Row.SHORT.set(words, 4, (short) (sign ^ flip));
    row.addBytes(words, 0, words.length);
  }

  /** The number of decimals with which a field is shown. */
  public static int scale(Row row, int field) {
    return (short) Row.SHORT.get(row.buffer(), row.offset(field) + 6);
  }

  private static void addDecimal(RowBuilder row, BigDecimal given) {
    checkArgument(
        given.scale() <= MAX_SCALE && (long) given.precision() - given.scale() <= MAX_WHOLE_DIGITS,
        "the number has more digits than PostgreSQL can hold");
    BigDecimal value = given.scale() < 0 ? given.setScale(0, RoundingMode.UNNECESSARY) : given;
    int scale = value.scale();
    if (value.precision() <= 15) {
      add(row, value.unscaledValue().longValueExact(), scale);
      return;
    }
    int padding = -scale & 3;
    String digits = value.unscaledValue().abs() + "0".repeat(padding);
    byte[] words = new byte[8 + 2 * ((digits.length() + 3) / 4)];
    for (int end = digits.length(), at = words.length - 2; end > 0; end -= 4, at -= 2) {
      Row.SHORT.set(words, at, (short) Integer.parseInt(digits, Math.max(0, end - 4), end, 10));
    }
    addWords(row, words, 8, (scale + padding) / 4, value.signum() < 0 ? NEGATIVE : 0, scale);
  }

  // The digits lie from "first" to the end of "words", with room for the header before them.
  // Trailing zeros go, as in PostgreSQL's own form, so that equal numbers have equal bytes.
  private static void addWords(
      RowBuilder row, byte[] words, int first, int fractionDigits, int sign, int scale) {
    int end = words.length;
    int weight = first == end ? 0 : (end - first) / 2 - 1 - fractionDigits;
    while (end > first && words[end - 1] == 0 && words[end - 2] == 0) {
      end -= 2;
    }
    Row.SHORT.set(words, first - 8, (short) ((end - first) / 2));
    Row.SHORT.set(words, first - 6, (short) weight);
    Row.SHORT.set(words, first - 4, (short) sign);
    Row.SHORT.set(words, first - 2, (short) scale);
    row.addBytes(words, first - 8, end - first + 8);
  }
}
