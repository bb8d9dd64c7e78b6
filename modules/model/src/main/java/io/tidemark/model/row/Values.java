package io.tidemark.model.row;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Shorts;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts between fields and Java values: Boolean, Long, BigDecimal (Double where not finite),
 * Double, String, LocalDate, LocalTime, LocalDateTime, Instant, UUID, and byte[] for the rest. The
 * infinite dates and times are the MIN and MAX of their classes.
 */
public final class Values {
  /** PostgreSQL counts days and microseconds from here. */
  public static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);

  private static final long EPOCH_DAY = EPOCH.toEpochDay();
  private static final Instant EPOCH_INSTANT = EPOCH.atStartOfDay().toInstant(ZoneOffset.UTC);

  private Values() {}

  public static @Nullable Object read(ColumnType.Kind kind, Row row, int field) {
    if (row.isNull(field)) {
      return null;
    }
    return switch (kind) {
      case BOOLEAN -> row.integer(field) != 0;
      case SMALLINT, INTEGER, BIGINT -> row.integer(field);
      case NUMERIC -> Numerics.read(row, field);
      case REAL -> (double) Float.intBitsToFloat((int) row.integer(field));
      case DOUBLE -> Double.longBitsToDouble(row.integer(field));
      case TEXT -> row.text(field);
      case DATE -> date((int) row.integer(field));
      case TIME -> LocalTime.MIDNIGHT.plus(row.integer(field), ChronoUnit.MICROS);
      case TIMESTAMP -> localTime(row.integer(field));
      case TIMESTAMPTZ -> instant(row.integer(field));
      case UUID -> {
        ByteBuffer halves = ByteBuffer.wrap(row.buffer(), row.offset(field), 16);
        yield new UUID(halves.getLong(), halves.getLong());
      }
      case BYTEA, OTHER ->
          Arrays.copyOfRange(row.buffer(), row.offset(field), row.fieldStart(field + 1));
    };
  }

  /** Adds a value of the class that {@link #read} gives. An integer that does not fit throws. */
  public static void add(RowBuilder row, ColumnType.Kind kind, @Nullable Object value) {
    if (value == null) {
      row.addNull();
      return;
    }
    switch (kind) {
      case BOOLEAN -> row.addBoolean((Boolean) value);
      case SMALLINT -> row.addShort(Shorts.checkedCast((Long) value));
      case INTEGER -> row.addInt(Ints.checkedCast((Long) value));
      case BIGINT -> row.addLong((Long) value);
      case NUMERIC -> Numerics.add(row, (Number) value);
      case REAL -> row.addInt(Float.floatToIntBits(((Double) value).floatValue()));
      case DOUBLE -> row.addLong(Double.doubleToLongBits((Double) value));
      case TEXT -> row.addText((String) value);
      case DATE -> row.addInt(days((LocalDate) value));
      case TIME -> row.addLong(((LocalTime) value).toNanoOfDay() / 1000);
      case TIMESTAMP -> row.addLong(micros((LocalDateTime) value));
      case TIMESTAMPTZ -> row.addLong(micros((Instant) value));
      case UUID -> {
        UUID id = (UUID) value;
        ByteBuffer halves = ByteBuffer.allocate(16).putLong(id.getMostSignificantBits());
        row.addBytes(halves.putLong(id.getLeastSignificantBits()).array(), 0, 16);
      }
      case BYTEA, OTHER -> row.addBytes((byte[]) value, 0, ((byte[]) value).length);
    }
  }

  public static LocalDate date(int days) {
    return switch (days) {
      case Integer.MIN_VALUE -> LocalDate.MIN;
      case Integer.MAX_VALUE -> LocalDate.MAX;
      default -> EPOCH.plusDays(days);
    };
  }

  public static int days(LocalDate date) {
    return Ints.saturatedCast(date.toEpochDay() - EPOCH_DAY);
  }

  public static Instant instant(long micros) {
    if (micros == Long.MIN_VALUE || micros == Long.MAX_VALUE) {
      return micros < 0 ? Instant.MIN : Instant.MAX;
    }
    return EPOCH_INSTANT.plus(micros, ChronoUnit.MICROS);
  }

  public static long micros(Instant instant) {
    long seconds = instant.getEpochSecond() - EPOCH_INSTANT.getEpochSecond();
    long whole = LongMath.saturatedMultiply(seconds, 1_000_000);
    return whole == Long.MIN_VALUE || whole == Long.MAX_VALUE
        ? whole
        : whole + instant.getNano() / 1000;
  }

  public static LocalDateTime localTime(long micros) {
    if (micros == Long.MIN_VALUE || micros == Long.MAX_VALUE) {
      return micros < 0 ? LocalDateTime.MIN : LocalDateTime.MAX;
    }
    return LocalDateTime.ofInstant(instant(micros), ZoneOffset.UTC);
  }

  public static long micros(LocalDateTime time) {
    return micros(time.toInstant(ZoneOffset.UTC));
  }

  /** Whether a field is anything but NaN or an infinity. */
  public static boolean isSummable(ColumnType.Kind kind, Row row, int field) {
    return row.isNull(field)
        || switch (kind) {
          // The sign word of NaN and the infinities, and of no number, has its high bit set.
          case NUMERIC -> row.buffer()[row.offset(field) + 4] >= 0;
          case REAL -> Float.isFinite(Float.intBitsToFloat((int) row.integer(field)));
          case DOUBLE -> Double.isFinite(Double.longBitsToDouble(row.integer(field)));
          default -> true;
        };
  }
}
