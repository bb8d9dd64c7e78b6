package io.tidemark.model.configuration;

import io.tidemark.model.definition.Schedule;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads durations and schedules. */
final class Times {
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);
  private static final Pattern PART = Pattern.compile("(\\d{1,12}) ?(ms|s|min|m|h|d|w) ?");
  private static final Pattern ZONED = Pattern.compile("CRON_TZ=(\\S+)\\s+(.*)");
  private static final Pattern WITH_SECONDS =
      Pattern.compile("\\S+\\s+((?:\\S+\\s+){4}\\S+)(?:\\s+\\S+)?");
  private static final Map<String, String> CRON_WORDS =
      Map.of(
          "@hourly", "0 * * * *",
          "@daily", "0 0 * * *",
          "@weekly", "0 0 * * 0",
          "@monthly", "0 0 1 * *",
          "@yearly", "0 0 1 1 *");

  private Times() {}

  static Duration duration(Setting setting) {
    return parse(setting.text())
        .orElseThrow(
            () ->
                setting.wrongValue(
                    "Write a time with its unit, such as 500ms, 1s, 5m, 1h30m or 7d, of at most"
                        + " 100 years."));
  }

  static Duration retention(Setting definition) {
    return definition.find("retention").map(Times::duration).orElse(DEFAULT_RETENTION);
  }

  static Schedule schedule(Setting setting) {
    String text = setting.text().strip();
    Matcher zoned = ZONED.matcher(text);
    ZoneId zone = zoned.matches() ? zone(setting, zoned.group(1)) : ZoneOffset.UTC;
    String cron = zoned.matches() ? zoned.group(2) : text;
    try {
      return parse(text)
          .<Schedule>map(Schedule.Every::new)
          .orElseGet(() -> new Schedule.Cron(CRON_WORDS.getOrDefault(cron, cron), zone));
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw setting.wrongValue(remedy(cron, text.substring(0, text.length() - cron.length())));
    }
  }

  // Quartz and Spring number the weekdays differently, so their form could only be guessed at.
  private static String remedy(String cron, String zonePrefix) {
    Matcher fields = WITH_SECONDS.matcher(cron);
    if (!fields.matches()) {
      return "Write an interval such as 30s or 5m, or five cron fields that come due, such as \"0 6 * * 1-5\".";
    }
    return "Write five cron fields, with no seconds or year and with 1 for Monday: "
        + Setting.quoted(zonePrefix + fields.group(1).replace('?', '*'))
        + ". For less than a minute, write an interval such as 30s.";
  }

  static ZoneId zone(Setting setting, String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw setting.refuse(
          "there is no time zone " + Setting.quoted(name) + ".",
          "Write a name such as Europe/Berlin or UTC, or an offset such as +01:00.");
    }
  }

  private static Optional<Duration> parse(String text) {
    if (text.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    Duration total = Duration.ZERO;
    Matcher part = PART.matcher(text);
    for (int at = 0; at < text.length(); at = part.end()) {
      if (!part.region(at, text.length()).lookingAt()) {
        return Optional.empty();
      }
      total = total.plus(unit(part.group(2)).multipliedBy(Long.parseLong(part.group(1))));
      if (total.compareTo(LONGEST) > 0) {
        return Optional.empty();
      }
    }
    return Optional.of(total);
  }

  private static Duration unit(String symbol) {
    return switch (symbol) {
      case "ms" -> Duration.ofMillis(1);
      case "s" -> Duration.ofSeconds(1);
      case "h" -> Duration.ofHours(1);
      case "d" -> Duration.ofDays(1);
      case "w" -> Duration.ofDays(7);
      default -> Duration.ofMinutes(1);
    };
  }
}
