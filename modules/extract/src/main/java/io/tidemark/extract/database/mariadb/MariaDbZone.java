package io.tidemark.extract.database.mariadb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.tidemark.extract.database.Queries;
import io.tidemark.model.row.Literals;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds the server's time zone. Most servers call it SYSTEM and give only an abbreviation, so it is
 * known by its offsets over the year around now. For one thread at a time.
 */
final class MariaDbZone {
  private static final Duration HALF_SPAN = Duration.ofDays(210);
  private static final Duration STEP = Duration.ofDays(30);
  private static final Duration KEPT = Duration.ofHours(1);
  private static final String OFFSET =
      """
      timestampdiff(SECOND, '%1$s', convert_tz('%1$s', '+00:00', @@global.time_zone))""";

  private String setting = "";
  private Instant until = Instant.MIN;
  private ZoneId zone = ZoneOffset.UTC;

  ZoneId lookUp(Connection connection, String currentSetting, Instant now) throws SQLException {
    if (!currentSetting.equals(setting) || now.isAfter(until)) {
      zone = find(connection, now);
      setting = currentSetting;
      until = now.plus(KEPT);
    }
    return zone;
  }

  private static ZoneId find(Connection connection, Instant now) throws SQLException {
    Instant end = now.plus(HALF_SPAN);
    List<Instant> months =
        Stream.iterate(now.minus(HALF_SPAN), time -> time.isBefore(end), time -> time.plus(STEP))
            .toList();
    Map<Instant, ZoneOffset> monthly = offsets(connection, months);
    ZoneOffset current = requireNonNull(monthly.get(now));
    if (monthly.values().stream().allMatch(current::equals)) {
      return current;
    }
    List<ZoneId> alike =
        ZoneId.getAvailableZoneIds().stream()
            .sorted()
            .map(ZoneId::of)
            .filter(id -> fits(id, monthly))
            .toList();
    // Zones that agree on the months may still change on different days or at different hours.
    List<Instant> changes =
        alike.stream()
            .flatMap(
                id ->
                    Stream.iterate(
                        id.getRules().nextTransition(months.get(0)),
                        change -> change != null && change.getInstant().isBefore(end),
                        change -> id.getRules().nextTransition(change.getInstant())))
            .map(ZoneOffsetTransition::getInstant)
            .flatMap(change -> Stream.of(change.minusSeconds(1), change))
            .distinct()
            .toList();
    Map<Instant, ZoneOffset> exact = changes.isEmpty() ? monthly : offsets(connection, changes);
    return alike.stream().filter(id -> fits(id, exact)).findFirst().orElse(current);
  }

  private static boolean fits(ZoneId zone, Map<Instant, ZoneOffset> offsets) {
    return offsets.entrySet().stream()
        .allMatch(known -> zone.getRules().getOffset(known.getKey()).equals(known.getValue()));
  }

  private static Map<Instant, ZoneOffset> offsets(Connection connection, List<Instant> times)
      throws SQLException {
    String query =
        times.stream()
            .map(
                time ->
                    OFFSET.formatted(
                        Literals.format(LocalDateTime.ofInstant(time, ZoneOffset.UTC))))
            .collect(joining(", ", "SELECT ", ""));
    return Queries.list(
            connection,
            query,
            row -> {
              Map<Instant, ZoneOffset> offsets = new HashMap<>();
              for (int i = 0; i < times.size(); i++) {
                offsets.put(times.get(i), ZoneOffset.ofTotalSeconds(row.getInt(i + 1)));
              }
              return offsets;
            })
        .get(0);
  }
}
