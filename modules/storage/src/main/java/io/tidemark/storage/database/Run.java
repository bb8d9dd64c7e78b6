package io.tidemark.storage.database;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Collection;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jdbi.v3.core.Handle;

/**
 * One run of one node, as databases know it: the end of its sessions' application name. A run that
 * is ousted from a database loses its sessions there, with their locks, and gets no new ones.
 */
public record Run(String id) {
  private static final int LENGTH = 16;
  private static final Pattern FORM = Pattern.compile("[0-9a-f]{" + LENGTH + "}");

  public Run {
    checkArgument(FORM.matcher(id).matches(), "a run is %s hexadecimal digits", LENGTH);
  }

  static Run fresh() {
    return new Run(HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()));
  }

  /** Bars runs from a database, and ends the sessions of all that are barred from it. */
  public static void oust(Database database, Collection<Run> runs) {
    database.call(
        "end the sessions of former nodes",
        handle -> {
          // Committed first, so that no session can start unseen between the two statements.
          bar(handle, runs);
          return handle.execute(
              """
              SELECT pg_terminate_backend(pid) FROM pg_stat_activity
              WHERE datname = current_database() AND pg_has_role(usesysid, 'USAGE')
                AND application_name NOT LIKE 'tidemark membership %'
                AND right(application_name, ?) IN (SELECT run FROM tidemark.ousted)""",
              LENGTH);
        });
  }

  /** Refuses these runs new sessions. After a week, only each commit's own fence stops them. */
  public static void bar(Handle handle, Collection<Run> runs) {
    handle
        .createUpdate(
            """
            WITH old AS (DELETE FROM tidemark.ousted WHERE since < now() - interval '7 days')
            INSERT INTO tidemark.ousted (run) SELECT unnest(:runs) ORDER BY 1 ON CONFLICT DO NOTHING""")
        .bindArray("runs", String.class, runs.stream().map(Run::id).toList())
        .execute();
  }

  /** The SQL that marks a new session as this run's. */
  String naming(String purpose) {
    return "SET application_name = 'tidemark %s %s'".formatted(purpose, id);
  }

  /** As {@link #naming}, and fails once this run is barred. */
  String admission(String purpose) {
    return """
        %s;
        DO $$ BEGIN
          IF to_regclass('tidemark.ousted') IS NULL THEN
            RETURN;
          ELSIF EXISTS (SELECT FROM tidemark.ousted WHERE run = '%s') THEN
            RAISE cannot_connect_now USING MESSAGE = 'this node is no longer part of the cluster';
          END IF;
        END $$"""
        .formatted(naming(purpose), id);
  }
}
