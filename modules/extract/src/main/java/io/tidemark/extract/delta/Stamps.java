package io.tidemark.extract.delta;

import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Names;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The delta fields of a run of rows, and how their stamps relate to instants. */
public final class Stamps {
  private final List<StampField> fields;
  private final int[] indexes;
  private final Delta.ByField delta;

  /**
   * Finds the delta's fields among the columns of the rows, and refuses settings that do not fit
   * their type.
   */
  public Stamps(Delta.ByField delta, List<Column> columns) {
    this.delta = delta;
    List<String> names = columns.stream().map(Column::name).toList();
    indexes =
        delta.fields().stream()
            .mapToInt(field -> names.indexOf(Names.resolve("delta field", field, names)))
            .toArray();
    fields =
        IntStream.of(indexes).mapToObj(i -> StampField.of(columns.get(i), delta.type())).toList();
    if (fields.stream().anyMatch(field -> field.type() != type())) {
      throw ErrorCode.INVALID.because(
          "the delta fields " + delta.fields() + " are not of one type.",
          "Cast them to one type in a \"query\".");
    }
    checkSettings();
  }

  private void checkSettings() {
    String field = "delta field \"" + first().column().name() + "\"";
    if (isNumeric() && delta.holdBack().isPresent()) {
      throw ErrorCode.INVALID.because(
          "\"hold_back\" needs a date or a time, and " + field + " is a number.",
          "Remove \"hold_back\": a number's current value is unknown until it is read.");
    } else if (isNumeric() && delta.safetyTime().isPresent()) {
      throw ErrorCode.INVALID.because(
          "\"safety\" is a time, and " + field + " is a number.",
          "Write a count of values, such as safety: 10000.");
    } else if (countsDays()
        && delta
            .safetyTime()
            .filter(time -> !time.equals(Duration.ofDays(time.toDays())))
            .isPresent()) {
      throw ErrorCode.INVALID.because(
          "\"safety\" is not a whole number of days, and " + field + " is a date.",
          "Write a count of days, such as safety: 1.");
    } else if (!isNumeric()
        && !countsDays()
        && delta.safetyCount().filter(n -> n != 0).isPresent()) {
      throw ErrorCode.INVALID.because(
          "\"safety\" has no unit, and " + field + " is a time.",
          "Write a time, such as safety: 5m.");
    }
  }

  public List<StampField> fields() {
    return fields;
  }

  public StampField first() {
    return fields.get(0);
  }

  public StampType type() {
    return first().type();
  }

  public boolean isNumeric() {
    return type() == StampType.NUMERIC;
  }

  boolean countsDays() {
    return first().countsDays();
  }

  public Delta.ByField delta() {
    return delta;
  }

  /** The stamp of the first field that has one. */
  public long read(Row row) {
    long stamp = StampField.UNSTAMPED;
    for (int i = 0; i < indexes.length && stamp == StampField.UNSTAMPED; i++) {
      stamp = fields.get(i).read(row, indexes[i]);
    }
    return stamp;
  }

  /** The next stamp that a date or time can have. */
  long after(long stamp) {
    return stamp + (countsDays() ? TimeUnit.DAYS.toMicros(1) : 1);
  }

  /** The least stamp that can mean {@code instant} or later. */
  long leastFrom(Instant instant, ZoneId sourceZone) {
    return first()
        .roundDown(
            zones(sourceZone).stream()
                .mapToLong(zone -> Values.micros(leastFrom(instant.atZone(zone))))
                .min()
                .orElseThrow());
  }

  /** The earliest instant that a stamp can mean. */
  Instant earliest(long stamp, ZoneId sourceZone) {
    LocalDateTime time = Values.localTime(stamp);
    return zones(sourceZone).stream()
        .map(
            zone -> {
              ZoneOffsetTransition change = zone.getRules().getTransition(time);
              return change != null && change.isGap()
                  ? time.toInstant(change.getOffsetAfter())
                  : time.atZone(zone).toInstant();
            })
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }

  private static LocalDateTime leastFrom(ZonedDateTime moment) {
    LocalDateTime time = moment.toLocalDateTime();
    ZoneOffsetTransition next = moment.getZone().getRules().nextTransition(moment.toInstant());
    if (next != null && next.getDateTimeAfter().isBefore(time)) {
      return next.getDateTimeAfter();
    }
    // A writer whose clock has not yet jumped stamps the hour that was skipped.
    ZoneOffsetTransition last =
        moment.getZone().getRules().previousTransition(moment.toInstant().plusNanos(1));
    return last != null
            && last.isGap()
            && time.isBefore(last.getDateTimeAfter().plus(last.getDuration()))
        ? time.minus(last.getDuration())
        : time;
  }

  private List<ZoneId> zones(ZoneId sourceZone) {
    return switch (type()) {
      case UTC, SAP_TIMESTAMP_LONG, NUMERIC -> List.of(ZoneOffset.UTC);
      // SAP systems write these both ways, so with no zone named the floor must suit either.
      case SAP_TIMESTAMP -> delta.zone().map(List::of).orElse(List.of(sourceZone, ZoneOffset.UTC));
      case DATE, DATS, TIMESTAMP -> List.of(delta.zone().orElse(sourceZone));
    };
  }
}
