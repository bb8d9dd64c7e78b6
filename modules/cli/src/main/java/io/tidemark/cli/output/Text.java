package io.tidemark.cli.output;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;

/** Values as people read them. {@link String#format} is avoided: it is slow to start. */
public final class Text {
  private Text() {}

  /** With the characters that would steer a terminal, or reorder a line, spelled out. */
  public static String harmless(String text) {
    int at = 0;
    while (at < text.length() && !steers(text.charAt(at))) {
      at++;
    }
    if (at == text.length()) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.substring(0, at));
    for (; at < text.length(); at++) {
      char c = text.charAt(at);
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        plain.append('\\').append("nrt".charAt(named));
      } else if (steers(c)) {
        plain.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        plain.append(c);
      }
    }
    return plain.toString();
  }

  private static boolean steers(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** As in {@code 1,234,567}. */
  public static String number(long value) {
    StringBuilder digits = new StringBuilder(Long.toString(value));
    for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** As in {@code 1 row} and {@code 2 rows}. */
  public static String count(long value, String noun) {
    return number(value) + " " + noun + (value == 1 ? "" : "s");
  }

  public static String bytes(long value) {
    if (value < 10_000) {
      return value + " B";
    }
    return value < 10_000_000 ? value / 1000 + " kB" : number(value / 1_000_000) + " MB";
  }

  public static String duration(Duration duration) {
    long millis = Math.max(0, duration.toMillis());
    long seconds = millis / 1000;
    if (seconds == 0) {
      return millis + " ms";
    } else if (seconds < 10) {
      return seconds + "." + millis % 1000 / 100 + " s";
    } else if (seconds < 120) {
      return seconds + " s";
    } else if (seconds < 7200) {
      return seconds / 60 + " min";
    }
    return seconds < 172_800 ? seconds / 3600 + " h" : seconds / 86_400 + " d";
  }

  /** As in {@code 5 min ago} and {@code in 30 s}. */
  public static String relative(Instant time) {
    Duration since = Duration.between(time, Instant.now());
    return since.isNegative() ? "in " + duration(since.negated()) : duration(since) + " ago";
  }

  /** In UTC, to the second. */
  public static String time(Instant time) {
    return Instant.ofEpochSecond(time.getEpochSecond()).toString();
  }

  /** As in {@code id=7, team=NULL}. */
  public static String fields(Map<String, Optional<String>> fields) {
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + field.getValue().orElse("NULL"))
        .collect(joining(", "));
  }
}
