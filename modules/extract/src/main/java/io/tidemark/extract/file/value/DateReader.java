package io.tidemark.extract.file.value;

import io.tidemark.model.row.Values;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Reads the date at the start of a text. */
final class DateReader {
  static final int DAY_FIRST = Convention.FIRST;
  static final int MONTH_FIRST = Convention.SECOND;
  static final Convention.Question QUESTION =
      new Convention.Question(
          "a date with the day first or one with the month first",
          "Name the order in the source: date_format: dd/MM/yyyy or date_format: MM/dd/yyyy");

  /** What 00000000 and 0000-00-00 are read as. */
  static final int ZERO = Integer.MIN_VALUE;

  /** Years of two digits run from 1969 to 2068, as in POSIX. */
  private static final int PIVOT = 69;

  private static final String SEPARATORS = "-/., ";

  private final Convention order;
  private final DateFormat format;
  private final int[] parts = new int[3];
  private final int[] lengths = new int[3];

  /** Loaded only when a file names a month, since locale data is slow to start. */
  private static final class MonthNames {
    static final Map<String, Integer> NUMBERS =
        new HashMap<>(Map.of("sept", 9, "mrz", 3, "mär", 3));

    static {
      for (Month month : Month.values()) {
        for (Locale language : List.of(Locale.ENGLISH, Locale.GERMAN)) {
          String name = month.getDisplayName(TextStyle.FULL, language).toLowerCase(Locale.ROOT);
          NUMBERS.put(name, month.getValue());
          NUMBERS.put(name.substring(0, 3), month.getValue());
        }
      }
    }
  }

  DateReader(Convention order, DateFormat format) {
    this.order = order;
    this.format = format;
  }

  /** Days from {@link Values#EPOCH}, or {@link #ZERO}. */
  int read(Text text, int column) throws BadValue {
    int named = -1;
    boolean dotted = false;
    for (int part = 0; part < 3; part++) {
      if (part > 0) {
        dotted |= text.peek() == '.';
        text.take('-');
        text.skip(SEPARATORS);
      }
      int start = text.position();
      if (text.atDigit()) {
        parts[part] = (int) text.digits(0, part == 0 ? 8 : 4);
      } else if (named < 0 && part < 2) {
        parts[part] = MonthNames.NUMBERS.getOrDefault(text.word(), -1);
        named = part;
      } else {
        throw notADate();
      }
      lengths[part] = part == named ? 0 : text.position() - start;
      if (lengths[0] == 8) {
        return compact(parts[0]);
      }
    }
    if (lengths[0] == 4) {
      return days(parts[0], parts[1], parts[2]);
    } else if (format.order().equals("ymd") && lengths[0] == 2 && lengths[2] <= 2) {
      return days(year(0), parts[1], parts[2]);
    }
    int year = year(2);
    int spelling =
        named < 0 ? spelling(text, column, dotted) : named == 0 ? MONTH_FIRST : DAY_FIRST;
    return spelling == DAY_FIRST ? days(year, parts[1], parts[0]) : days(year, parts[0], parts[1]);
  }

  private int spelling(Text text, int column, boolean dotted) {
    if (order.configured() != Convention.NONE) {
      return order.configured();
    } else if (dotted || parts[0] == parts[1] || parts[0] == 0 || parts[1] == 0) {
      // No country writes dots with the month first.
      return DAY_FIRST;
    } else if (parts[0] <= 12 && parts[1] <= 12) {
      return order.settle(column, Convention.NONE, text::toString);
    }
    int spelling = parts[0] > 12 ? DAY_FIRST : MONTH_FIRST;
    if (Math.min(parts[0], parts[1]) <= 12 && Math.max(parts[0], parts[1]) <= 31) {
      order.saw(column, spelling);
    }
    return spelling;
  }

  private int year(int part) throws BadValue {
    if (lengths[part] == 4) {
      return parts[part];
    } else if (lengths[part] != 2) {
      throw notADate();
    } else if (format.order().isEmpty()) {
      throw new BadValue(
          "has a year of two digits, which may be its first or last part unless the source has a \"date_format\"");
    }
    return parts[part] + (parts[part] < PIVOT ? 2000 : 1900);
  }

  private int compact(int digits) throws BadValue {
    int first = digits / 1_000_000;
    int second = digits / 10_000 % 100;
    return switch (format.compact() ? format.order() : "ymd") {
      case "dmy" -> days(digits % 10_000, second, first);
      case "mdy" -> days(digits % 10_000, first, second);
      default -> days(digits / 10_000, digits / 100 % 100, digits % 100);
    };
  }

  private static int days(int year, int month, int day) throws BadValue {
    if (year == 0 && month == 0 && day == 0) {
      return ZERO;
    } else if (year < 1
        || month < 1
        || month > 12
        || day < 1
        || day > Month.of(month).length(Year.isLeap(year))) {
      throw notADate();
    }
    return Values.days(LocalDate.of(year, month, day));
  }

  private static BadValue notADate() {
    return new BadValue("is not a date, or needs another \"date_format\"");
  }
}
