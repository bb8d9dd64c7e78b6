package io.tidemark.extract.delta;

import com.google.common.math.LongMath;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pointer.Track;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Literals;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowWords;
import io.tidemark.model.row.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** One delta field: turns its values into the stamps of a {@link Track}, in order, and back. */
public record StampField(Column column, StampType type) {
  /** The stamp of NULL, of SAP's zeros and of the infinities: above every floor. */
  public static final long UNSTAMPED = Long.MAX_VALUE;

  /** Earlier times, and with them minus infinity, count as unstamped. */
  private static final long FIRST_TIME = Values.micros(LocalDateTime.of(1, 1, 1, 0, 0));

  private static final long DAY = Duration.ofDays(1).toNanos() / 1000;
  private static final DateTimeFormatter SAP =
      DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT);
  private static final BigDecimal LEAST = BigDecimal.valueOf(Track.NONE + 1);
  private static final BigDecimal GREATEST = BigDecimal.valueOf(UNSTAMPED);

  /** Refuses a column that cannot be a delta field, or not of the declared type. */
  public static StampField of(Column column, Optional<StampType> declared) {
    List<StampType> fitting = fitting(column.type());
    if (declared.isEmpty() && !fitting.isEmpty() && column.type().kind() != ColumnType.Kind.TEXT) {
      return new StampField(column, fitting.get(0));
    } else if (declared.isPresent() && fitting.contains(declared.get())) {
      boolean absolute = column.type().kind() == ColumnType.Kind.TIMESTAMPTZ;
      return new StampField(column, absolute ? StampType.UTC : declared.get());
    }
    throw ErrorCode.INVALID.because(
        "delta field \"%s\" is %s, which %s."
            .formatted(
                column.name(),
                column.type(),
                declared
                    .map(type -> "cannot be read as " + type)
                    .orElse("is no date, time or exact number")),
        fitting.isEmpty()
            ? "Choose a date, a timestamp or a growing number."
            : "Give \"type\" as one of " + fitting + ", or choose another field.");
  }

  private static List<StampType> fitting(ColumnType type) {
    return switch (type.kind()) {
      case DATE -> List.of(StampType.DATE);
      case TIMESTAMP -> List.of(StampType.TIMESTAMP, StampType.UTC);
      case TIMESTAMPTZ -> List.of(StampType.UTC, StampType.TIMESTAMP);
      case SMALLINT, INTEGER, BIGINT, NUMERIC ->
          List.of(
              StampType.NUMERIC,
              StampType.DATS,
              StampType.SAP_TIMESTAMP,
              StampType.SAP_TIMESTAMP_LONG);
      case TEXT -> List.of(StampType.DATS, StampType.SAP_TIMESTAMP, StampType.SAP_TIMESTAMP_LONG);
      default -> List.of();
    };
  }

  public long read(Row row, int field) {
    if (row.isNull(field)) {
      return UNSTAMPED;
    }
    return switch (type) {
      case DATE -> time(LongMath.saturatedMultiply(row.integer(field), DAY));
      case TIMESTAMP, UTC -> time(row.integer(field));
      case NUMERIC ->
          column.type().isWholeNumber() ? row.integer(field) : whole(number(row, field));
      case DATS, SAP_TIMESTAMP, SAP_TIMESTAMP_LONG -> sap(number(row, field));
    };
  }

  /** The least value, as text, whose stamp is {@code stamp} or above. */
  public String spell(long stamp) {
    if (type == StampType.NUMERIC) {
      return Long.toString(stamp);
    }
    long micros = Math.max(stamp, FIRST_TIME);
    LocalDateTime time = Values.localTime(micros);
    return switch (type) {
      case DATE -> time.toLocalDate().toString();
      case DATS -> SAP.format(time).substring(0, 8);
      case SAP_TIMESTAMP, SAP_TIMESTAMP_LONG -> SAP.format(time);
      default ->
          Literals.format(
              column.type().kind() == ColumnType.Kind.TIMESTAMPTZ ? Values.instant(micros) : time);
    };
  }

  /** The value, as text, below which values are unstamped. Numbers have none. */
  public Optional<String> firstValue() {
    return type == StampType.NUMERIC ? Optional.empty() : Optional.of(spell(FIRST_TIME));
  }

  /** The stamp of a value that a user typed: as the field spells it, or as a date or time. */
  public long parse(String text) {
    if (type == StampType.NUMERIC) {
      return (Long) Literals.parse(ColumnType.BIGINT, text);
    } else if (text.matches("\\d{14}(\\.\\d+)?") && !countsDays()) {
      return sap(new BigDecimal(text));
    }
    ColumnType clock = type == StampType.UTC ? ColumnType.TIMESTAMPTZ : ColumnType.TIMESTAMP;
    Object time = Literals.parse(clock, text);
    return roundDown(
        time instanceof Instant at ? Values.micros(at) : Values.micros((LocalDateTime) time));
  }

  boolean countsDays() {
    return type == StampType.DATE || type == StampType.DATS;
  }

  /** The greatest stamp up to {@code micros} that {@link #spell} gives exactly. */
  long roundDown(long micros) {
    long step =
        switch (type) {
          case DATE, DATS -> DAY;
          case SAP_TIMESTAMP, SAP_TIMESTAMP_LONG -> 1_000_000;
          default -> 1;
        };
    return micros <= FIRST_TIME ? Track.NONE : micros - Math.floorMod(micros, step);
  }

  private static long time(long micros) {
    return micros < FIRST_TIME ? UNSTAMPED : micros;
  }

  private BigDecimal number(Row row, int field) {
    String text = String.valueOf(Values.read(column.type().kind(), row, field)).strip();
    try {
      return text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text);
    } catch (NumberFormatException e) {
      if (column.type().isNumber()) {
        return text.startsWith("-") ? LEAST : GREATEST;
      }
      throw ErrorCode.BAD_DATA.because(
          "Delta field \"%s\" holds \"%s\", which is no %s."
              .formatted(column.name(), RowWords.cut(text), type),
          "Correct the value at the source, or the delta's \"type\".",
          e);
    }
  }

  private static long whole(BigDecimal number) {
    return number.max(LEAST).min(GREATEST).setScale(0, RoundingMode.FLOOR).longValueExact();
  }

  // Digits that make no time, such as the 31st of February or 24:00:00, become the last moment
  // before them, so that stamps stay in the order in which the source compares the values.
  private long sap(BigDecimal value) {
    long digits = LongMath.saturatedMultiply(whole(value), type == StampType.DATS ? 1_000_000 : 1);
    long year = digits / 10_000_000_000L;
    if (year > 9999 || digits < 10_101_000_000L) {
      return UNSTAMPED;
    }
    LocalDateTime time = LocalDateTime.of((int) year, 1, 1, 0, 0);
    ChronoUnit larger = ChronoUnit.YEARS;
    long place = 100_000_000;
    for (ChronoUnit unit :
        List.of(
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS)) {
      long count = digits / place % 100 - (unit.isDateBased() ? 1 : 0);
      LocalDateTime end = time.plus(1, larger);
      if (count < 0 || !time.plus(count, unit).isBefore(end)) {
        return roundDown(Values.micros(count < 0 ? time : end) - 1);
      }
      time = time.plus(count, unit);
      larger = unit;
      place /= 100;
    }
    return Values.micros(time) + value.remainder(BigDecimal.ONE).movePointRight(6).longValue();
  }
}
