package io.tidemark.extract.discover;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes YAML in which no name, however odd, can end a value or a comment. */
final class YamlText {
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i)(null|true|false|yes|no|on|off)$)[\\p{L}_][\\p{L}\\p{N}_.-]*");
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Cn}\\p{Zl}\\p{Zp}]");

  private final StringBuilder text = new StringBuilder();

  static String value(String value) {
    return PLAIN.matcher(value).matches()
        ? value
        : '"' + printable(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }

  static String list(List<String> values) {
    return values.stream().map(YamlText::value).collect(joining(", ", "[", "]"));
  }

  /** On one line, with YAML's escapes for line breaks and for what a terminal would act on. */
  static String printable(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> {
              int point = found.group().codePointAt(0);
              return Matcher.quoteReplacement(
                  point > 0xFFFF ? "\\U%08X".formatted(point) : "\\u%04X".formatted(point));
            });
  }

  /** {@code yaml} is made of {@link #value values}. */
  @CanIgnoreReturnValue
  YamlText line(int depth, String yaml) {
    text.append("  ".repeat(depth)).append(yaml).append('\n');
    return this;
  }

  @CanIgnoreReturnValue
  YamlText line(int depth, String yaml, String comment) {
    return line(depth, yaml + "  # " + printable(comment));
  }

  @CanIgnoreReturnValue
  YamlText comment(int depth, String comment) {
    return line(depth, CharMatcher.is(' ').trimTrailingFrom("# " + printable(comment)));
  }

  @CanIgnoreReturnValue
  YamlText blank() {
    return line(0, "");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
