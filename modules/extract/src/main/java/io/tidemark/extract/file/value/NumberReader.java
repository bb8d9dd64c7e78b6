package io.tidemark.extract.file.value;

import com.google.common.base.CharMatcher;
import com.google.common.math.LongMath;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.RowBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers with either decimal mark, grouped digits, and a sign before or after. */
final class NumberReader {
  static final int POINT = Convention.FIRST;
  static final int COMMA = Convention.SECOND;
  static final Convention.Question QUESTION =
      new Convention.Question(
          "a decimal number or one with a thousands separator",
          "Name the decimal mark in the source: decimal: \".\" or decimal: \",\"");

  /** As many digits as {@link Numerics#add(RowBuilder, long, int)} takes. */
  private static final int QUICK_DIGITS = 15;

  private static final int MAX_LENGTH = 1000;
  private static final CharMatcher SPACING = CharMatcher.anyOf(" '\u2019\u00A0\u202F\u2009");
  private static final Pattern SIGNED =
      Pattern.compile("([-+(]?) *+([\\d.,](?:[\\d., ]*[\\d.,])?)([eE][-+]?\\d{1,3})? *+([-+)]?)");
  private static final Pattern WITH_POINT = unsigned('.', ',');
  private static final Pattern WITH_COMMA = unsigned(',', '.');

  private final Convention mark;
  private final int usualMark;

  NumberReader(Convention mark, boolean impliesPoint) {
    this.mark = mark;
    usualMark = impliesPoint ? POINT : Convention.NONE;
  }

  /**
   * Adds the number to the row.
   *
   * @param json whether it is a JSON number, which says nothing of how strings spell theirs
   * @param whole whether the type is bigint, and not numeric
   */
  void add(Text text, boolean json, int column, ColumnType type, boolean whole, RowBuilder row)
      throws BadValue {
    if (!addQuickly(text, json, column, type, whole, row)) {
      BigDecimal value = json ? exact(text.toString()) : anySpelling(text, column);
      if (whole) {
        row.addLong(wholeNumber(value));
      } else {
        Numerics.add(row, fitted(value, type));
      }
    }
  }

  // Digits with at most one mark. Whatever does not fit is left to the general way to explain.
  private boolean addQuickly(
      Text text, boolean json, int column, ColumnType type, boolean whole, RowBuilder row)
      throws BadValue {
    boolean negative = text.take('-');
    int start = text.position();
    boolean leadingZero = text.peek() == '0';
    long value = text.digits(0, QUICK_DIGITS);
    int before = text.position() - start;
    int written = text.take('.') ? POINT : text.take(',') ? COMMA : Convention.NONE;
    int fractionStart = text.position();
    value = text.digits(value, QUICK_DIGITS - before);
    int scale = text.position() - fractionStart;
    negative = negative || text.take('-');
    if (!text.ended() || before == 0) {
      return false;
    }
    if (written != Convention.NONE && !json) {
      if (scale == 3 && before <= 3 && !leadingZero) {
        if (mark.settle(column, usualMark & written, text::toString) != written) {
          before += scale;
          scale = 0;
        }
      } else if (scale == 0 || (mark.configured() | written) != written) {
        return false;
      } else {
        mark.saw(column, written);
      }
    }
    value = negative ? -value : value;
    if (whole) {
      if (scale == 0) {
        row.addLong(value);
      }
      return scale == 0;
    } else if (!type.modifiers().isEmpty()) {
      int wanted = scaleOf(type);
      if (scale > wanted || before + wanted > Math.min(QUICK_DIGITS, type.modifiers().get(0))) {
        return false;
      }
      value *= LongMath.pow(10, wanted - scale);
      scale = wanted;
    }
    Numerics.add(row, value, scale);
    return true;
  }

  private BigDecimal anySpelling(Text text, int column) throws BadValue {
    if (text.length() > MAX_LENGTH) {
      throw new BadValue("is not a number of up to " + MAX_LENGTH + " characters");
    }
    Matcher parts =
        SIGNED.matcher(SPACING.replaceFrom(text.toString(), ' ').replace('\u2212', '-'));
    if (!parts.matches()) {
      throw new BadValue("is not a number");
    }
    String signs = parts.group(1) + parts.group(4);
    String digits = parts.group(2);
    String exponent = Objects.requireNonNullElse(parts.group(3), "");
    boolean negative = signs.equals("-") || signs.equals("()");
    int fits =
        (WITH_POINT.matcher(digits).matches() ? POINT : 0)
            | (WITH_COMMA.matcher(digits).matches() ? COMMA : 0);
    if (fits == Convention.NONE || !(negative || signs.isEmpty() || signs.equals("+"))) {
      throw new BadValue("is not a number");
    }
    int spelling = spelling(fits, digits, !exponent.isEmpty(), text, column);
    String plain =
        digits.replace(" ", "").replace(spelling == POINT ? "," : ".", "").replace(',', '.');
    return new BigDecimal((negative ? "-" : "") + plain + exponent);
  }

  private int spelling(int fits, String digits, boolean hasExponent, Text text, int column)
      throws BadValue {
    if (fits == (POINT | COMMA)) {
      int written = digits.contains(".") ? POINT : digits.contains(",") ? COMMA : Convention.NONE;
      if (written == Convention.NONE) {
        return POINT;
      }
      return hasExponent ? written : mark.settle(column, usualMark & written, text::toString);
    } else if ((mark.configured() | fits) != fits) {
      throw new BadValue("is not a number with the source's \"decimal\" mark");
    }
    mark.saw(column, fits);
    return fits;
  }

  private static BigDecimal exact(String json) throws BadValue {
    if (json.matches(".*[eE][-+]?0*[1-9]\\d{3,}")) {
      throw new BadValue("has an exponent of more than three digits");
    }
    return new BigDecimal(json);
  }

  private static long wholeNumber(BigDecimal value) throws BadValue {
    try {
      return value.longValueExact();
    } catch (ArithmeticException e) {
      throw new BadValue(
          value.stripTrailingZeros().scale() > 0
              ? "is not a whole number"
              : "is too large for an integer");
    }
  }

  private static BigDecimal fitted(BigDecimal value, ColumnType type) throws BadValue {
    if (type.modifiers().isEmpty()) {
      return value;
    }
    int precision = type.modifiers().get(0);
    int scale = scaleOf(type);
    String declared = "decimal(" + precision + "," + scale + ")";
    if (value.stripTrailingZeros().scale() > scale) {
      throw new BadValue("has more decimals than " + declared + " keeps");
    }
    BigDecimal scaled = value.setScale(scale, RoundingMode.UNNECESSARY);
    if (scaled.precision() > precision) {
      throw new BadValue("is too large for " + declared);
    }
    return scaled;
  }

  private static int scaleOf(ColumnType type) {
    return type.modifiers().size() > 1 ? type.modifiers().get(1) : 0;
  }

  // Groups of three, or of two before the last three as in India.
  private static Pattern unsigned(char decimal, char group) {
    return Pattern.compile(
        "(\\d+|[1-9]\\d{0,2}((G\\d{3})+|( \\d{3})+)|[1-9]\\d?(G\\d\\d)+G\\d{3})(D\\d*)?|D\\d+"
            .replace("G", "\\" + group)
            .replace("D", "\\" + decimal));
  }
}
