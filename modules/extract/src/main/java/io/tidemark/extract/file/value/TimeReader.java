package io.tidemark.extract.file.value;

import com.google.common.math.LongMath;
import java.util.Set;

/** Reads the time of day and the offset that may follow a date. */
final class TimeReader {
  private static final long SECOND = 1_000_000;
  static final long DAY = 86_400 * SECOND;

  private TimeReader() {}

  /** Microseconds from midnight; 0 where no time follows. Further decimals are cut off. */
  static long timeOfDay(Text text) throws BadValue {
    if (!text.take('T')) {
      text.take(' ');
      text.skip("t ,");
    }
    if (!text.atDigit()) {
      return 0;
    }
    long hour = text.digits(0, 2);
    text.take(':');
    long minute = twoDigits(text);
    long second = text.take(':') || text.atDigit() ? twoDigits(text) : 0;
    long micros = 0;
    if (text.take('.') || text.take(',')) {
      int start = text.position();
      micros = text.digits(0, 6);
      micros *= LongMath.pow(10, 6 - (text.position() - start));
      while (text.atDigit()) {
        text.jumpTo(text.position() + 1);
      }
    }
    long time = ((onTheLongClock(hour, text) * 60 + minute) * 60 + second) * SECOND + micros;
    // SAP and ISO 8601 both know 24:00:00.
    if (time > DAY) {
      throw notATime();
    }
    return time;
  }

  /** Microseconds east of UTC; 0 where the text ends with no offset. */
  static long offset(Text text) throws BadValue {
    text.take(' ');
    if (text.atLetter() && !text.take('Z') && !Set.of("z", "utc", "gmt").contains(text.word())) {
      throw new BadValue("names a time zone in place of an offset such as +01:00");
    }
    int sign = text.take('+') ? 1 : text.take('-') ? -1 : 0;
    long minutes = 0;
    if (sign != 0) {
      minutes = twoDigits(text) * 60 + (text.take(':') || text.atDigit() ? twoDigits(text) : 0);
    }
    if (!text.ended() || minutes > 18 * 60) {
      throw notATime();
    }
    return sign * minutes * 60 * SECOND;
  }

  private static long onTheLongClock(long hour, Text text) throws BadValue {
    text.take(' ');
    int start = text.position();
    String half = text.atLetter() && text.peek() != 'Z' ? text.word() : "";
    if (!half.equals("am") && !half.equals("pm")) {
      text.jumpTo(start);
      return hour;
    } else if (hour > 12) {
      throw notATime();
    }
    return hour % 12 + (half.equals("pm") ? 12 : 0);
  }

  private static long twoDigits(Text text) throws BadValue {
    int start = text.position();
    long value = text.digits(0, 2);
    if (text.position() != start + 2 || value > 59) {
      throw notATime();
    }
    return value;
  }

  private static BadValue notATime() {
    return new BadValue("is not a date with a time of day");
  }
}
