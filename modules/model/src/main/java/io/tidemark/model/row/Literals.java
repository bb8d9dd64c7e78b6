package io.tidemark.model.row;

import static com.google.common.base.Preconditions.checkArgument;

import io.tidemark.model.error.ErrorCode;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;

/** Values as text: what users write in a condition, and the form that databases read back. */
public final class Literals {
  private static final DateTimeFormatter MOMENT =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("[[' ']['T']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[XXX][X]]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final int LARGEST_EXPONENT = 1000;

  private Literals() {}

  /** Reads text as a value of the type, in the classes of {@link Values}. No offset means UTC. */
  public static Object parse(ColumnType type, String text) {
    try {
      return switch (type.kind()) {
        case BOOLEAN -> bool(text);
        case SMALLINT, INTEGER, BIGINT -> new BigDecimal(text).longValueExact();
        case NUMERIC -> decimal(text);
        case REAL, DOUBLE -> Double.valueOf(text);
        case TEXT, OTHER -> text;
        case BYTEA -> HexFormat.of().parseHex(text.replaceFirst("^\\\\x", ""));
        case DATE -> LocalDate.parse(withDashes(text));
        case TIME -> LocalTime.parse(text);
        case TIMESTAMP -> moment(text).toLocalDateTime();
        case TIMESTAMPTZ -> moment(text).toInstant();
        case UUID -> UUID.fromString(text);
      };
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw ErrorCode.INVALID.because(
          "\"" + text + "\" is not a value of type " + type + ".",
          "Write numbers as 1234.5, dates as 2026-01-31 and times as 2026-01-31 23:59:59.",
          e);
    }
  }

  /** The one spelling of a value, which {@link #parse} and PostgreSQL both read. */
  public static String format(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof byte[] bytes) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    } else if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof Instant instant) {
      return format(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00:00";
    }
    return value.toString();
  }

  /** Orders two values of one type. Text is ordered by code unit. */
  @SuppressWarnings("unchecked") // Every class of Values but byte[] is comparable to itself.
  public static int compare(Object left, Object right) {
    if (left instanceof byte[] bytes) {
      return Arrays.compareUnsigned(bytes, (byte[]) right);
    } else if (left instanceof UUID) {
      // UUID's own order is signed, and PostgreSQL's is that of the digits.
      return left.toString().compareTo(right.toString());
    } else if (left instanceof Double || right instanceof Double) {
      return Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
    }
    return ((Comparable<Object>) left).compareTo(right);
  }

  // A number is spelled out in full, so a few characters such as 1e999999999 could fill the heap.
  private static BigDecimal decimal(String text) {
    BigDecimal number = new BigDecimal(text);
    checkArgument(Math.abs((long) number.scale()) <= text.length() + LARGEST_EXPONENT);
    return number;
  }

  private static boolean bool(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "1" -> true;
      case "false", "f", "no", "0" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static OffsetDateTime moment(String text) {
    TemporalAccessor parsed =
        MOMENT.parseBest(
            withDashes(text), OffsetDateTime::from, LocalDateTime::from, LocalDate::from);
    if (parsed instanceof LocalDate date) {
      return date.atStartOfDay().atOffset(ZoneOffset.UTC);
    }
    return parsed instanceof LocalDateTime local
        ? local.atOffset(ZoneOffset.UTC)
        : (OffsetDateTime) parsed;
  }

  private static String withDashes(String text) {
    return text.replaceFirst("^(\\d{4})(\\d\\d)(\\d\\d)$", "$1-$2-$3");
  }
}
