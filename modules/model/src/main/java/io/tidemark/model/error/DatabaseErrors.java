package io.tidemark.model.error;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts a database's errors into passing and permanent ones, by their SQLSTATE. */
public final class DatabaseErrors {
  // Connection, rollback, resources, operator intervention, system error, lock not available,
  // idle transaction ended, and a server that has become read-only in a failover.
  private static final List<String> PASSING =
      List.of("08", "40", "53", "57", "58", "55P03", "25P03", "25006");

  private DatabaseErrors() {}

  /** {@code doing} completes "Could not ...", as in {@code read table "items"}. */
  public static TidemarkException translate(
      String doing, @Nullable String sqlState, Throwable failure) {
    String state = Objects.requireNonNullElse(sqlState, "08");
    String cause = "Could not " + doing + ": " + firstLine(failure);
    if (PASSING.stream().anyMatch(state::startsWith)) {
      return ErrorCode.UNAVAILABLE.because(
          cause, "Check that the database is running and can be reached, and try again.", failure);
    }
    if (state.startsWith("28") || state.startsWith("3D") || state.equals("42501")) {
      return ErrorCode.INVALID.because(
          cause, "Check the database's name, the user, its password and its grants.", failure);
    }
    if (state.startsWith("42") || state.startsWith("3F")) {
      return ErrorCode.INVALID.because(
          cause, "Check the names in the configuration against the database.", failure);
    }
    return ErrorCode.BAD_DATA.because(cause, "Mend the cause, then load again.", failure);
  }

  // Later lines hold row values and statement text.
  private static String firstLine(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return message.lines().findFirst().orElse("").replaceFirst("^(ERROR|FATAL): ", "");
  }
}
