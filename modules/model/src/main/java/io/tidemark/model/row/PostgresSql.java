package io.tidemark.model.row;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** The only way that a name or a user's text enters PostgreSQL statements. */
public final class PostgresSql {
  /** PostgreSQL silently cuts longer names. */
  public static final int MAX_NAME_BYTES = 63;

  private PostgresSql() {}

  public static String name(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  public static String names(Collection<String> identifiers) {
    return identifiers.stream().map(PostgresSql::name).collect(joining(", "));
  }

  /** A string constant, read alike whatever {@code standard_conforming_strings} says. */
  public static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }
}
