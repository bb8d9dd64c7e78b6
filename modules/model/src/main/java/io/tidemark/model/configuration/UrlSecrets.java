package io.tidemark.model.configuration;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the passwords that are written out in a database's URL. */
public final class UrlSecrets {
  static final String VARIABLE = "\\$\\{\\w+}";
  private static final String NAME = "(?:password\\d?|passwd|pwd|secret|token)\\s*=";

  /** The ways in which drivers take a secret in their URL. Group 1 is the secret. */
  private static final List<Pattern> WAYS =
      List.of(
          Pattern.compile("(?i)[?&][\\w.]*" + NAME + "(?!" + VARIABLE + ";)([^&]*)"),
          Pattern.compile("(?i)" + NAME + "(\\{(?:[^}]|}})*+}|[^&;]*)"),
          Pattern.compile("//[^/:@?;\\[]*:(?!(?:\\d+|" + VARIABLE + ")[/?;,])(.*)@"),
          Pattern.compile("(?i)^jdbc:oracle:\\w+:[^/@]*/(.*)@"));

  private UrlSecrets() {}

  /** The secrets as they are written. A {@code ${NAME}} is none. */
  public static List<String> in(String url) {
    return WAYS.stream()
        .flatMap(way -> way.matcher(url).results())
        .filter(UrlSecrets::isWrittenOut)
        .map(found -> found.group(1))
        .distinct()
        .toList();
  }

  /** The URL with a stand-in for each secret. */
  public static String replace(String url, UnaryOperator<String> standIn) {
    String text = url;
    for (Pattern way : WAYS) {
      text =
          way.matcher(text).replaceAll(found -> Matcher.quoteReplacement(replace(found, standIn)));
    }
    return text;
  }

  private static String replace(MatchResult found, UnaryOperator<String> standIn) {
    return isWrittenOut(found)
        ? new StringBuilder(found.group())
            .replace(
                found.start(1) - found.start(),
                found.end(1) - found.start(),
                standIn.apply(found.group(1)))
            .toString()
        : found.group();
  }

  private static boolean isWrittenOut(MatchResult found) {
    return !found.group(1).matches("(" + VARIABLE + ")?");
  }
}
