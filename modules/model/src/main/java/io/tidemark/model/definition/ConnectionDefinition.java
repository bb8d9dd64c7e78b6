package io.tidemark.model.definition;

import io.tidemark.model.error.ErrorCode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How to reach a database. Any text may hold {@code ${NAME}}; the password always does. */
public record ConnectionDefinition(String url, Optional<String> user, Optional<String> password) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** The login, with each {@code ${NAME}} read from this process's environment. */
  public Login login() {
    return new Login(
        expand(url),
        user.map(ConnectionDefinition::expand),
        password.map(ConnectionDefinition::expand));
  }

  private static String expand(String text) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            match -> {
              String value = System.getenv(match.group(1));
              if (value == null) {
                throw ErrorCode.INVALID.because(
                    "the environment variable " + match.group(1) + " is not set on the server.",
                    "Set it for every node, and start them again.");
              }
              return Matcher.quoteReplacement(value);
            });
  }
}
