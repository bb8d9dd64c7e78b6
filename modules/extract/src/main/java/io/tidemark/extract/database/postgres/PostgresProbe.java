package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Queries;
import io.tidemark.extract.delta.Probe;
import io.tidemark.model.pointer.History;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Asks PostgreSQL for its clock and its open transactions. Each query is a transaction of its own,
 * since one transaction sees one state of {@code pg_stat_activity}.
 */
final class PostgresProbe {
  private static final String SERVER =
      """
      SELECT now() AS clock, pg_is_in_recovery() AS standby,
             pg_has_role('pg_read_all_stats', 'USAGE') AS sees_all,
             (SELECT oid FROM pg_database WHERE datname = current_database()) AS database,
             CASE WHEN NOT pg_is_in_recovery() THEN (pg_current_wal_flush_lsn() - '0/0')::bigint
                  ELSE (pg_last_wal_replay_lsn() - '0/0')::bigint END AS position,
             has_function_privilege('pg_control_system()', 'EXECUTE')
               AND has_function_privilege('pg_control_checkpoint()', 'EXECUTE') AS shows_control
      """;

  private static final String CONTROL =
      "SELECT system_identifier, timeline_id FROM pg_control_system(), pg_control_checkpoint()";

  // Sessions come first: a transaction that is prepared meanwhile shows in one list or in both.
  // A session of another role shows its transaction id even where it hides all else.
  private static final String OPEN =
      """
      SELECT xact_start AS start, backend_xid::text AS writer, false AS prepared,
             state IS NOT DISTINCT FROM 'disabled' AS untracked,
             format('session %s of user %s (%s), open since %s', pid, usename,
                    coalesce(nullif(application_name, ''), 'no application name'),
                    to_char(xact_start AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"')) AS name
      FROM pg_stat_activity
      WHERE datname = current_database() AND pid <> pg_backend_pid()
        AND (xact_start IS NOT NULL OR backend_xid IS NOT NULL OR state = 'disabled')
        AND coalesce(backend_type, '') NOT IN ('autovacuum worker', 'walsender', 'parallel worker')
        AND (application_name <> ? OR backend_xid IS NOT NULL)
      UNION ALL
      SELECT NULL, transaction::text, true, false, format('prepared transaction %L', gid)
      FROM pg_prepared_xacts WHERE database = current_database()
      """;

  private record Server(
      Instant clock,
      boolean standby,
      boolean seesAll,
      long database,
      long position,
      boolean showsControl) {}

  private record Open(
      Optional<Instant> start,
      Optional<String> writer,
      boolean prepared,
      boolean untracked,
      String name) {}

  private PostgresProbe() {}

  static Probe take(Connection connection, ZoneId zone) throws SQLException {
    // The clock comes first, so that a transaction which the list misses began after it.
    Server server = Queries.list(connection, SERVER, List.of(), PostgresProbe::server).get(0);
    List<Open> open =
        Queries.list(connection, OPEN, List.of(PostgresDialect.READER), PostgresProbe::open);
    return new Probe(
        server.clock(),
        zone,
        open.stream()
            .flatMap(
                one -> one.start().map(start -> new Probe.Transaction(start, one.name())).stream())
            .min(Comparator.comparing(Probe.Transaction::start)),
        open.stream().filter(Open::prepared).map(Open::name).findFirst(),
        open.stream().flatMap(one -> one.writer().stream()).toList(),
        blindness(server, open),
        Optional.of(history(connection, server)));
  }

  private static Optional<String> blindness(Server server, List<Open> open) {
    if (server.standby()) {
      return Optional.of("a standby does not show the transactions of its primary");
    } else if (!server.seesAll()) {
      return Optional.of(
          "the user lacks pg_read_all_stats and cannot see other users' transactions");
    } else if (open.stream().anyMatch(Open::untracked)) {
      return Optional.of("track_activities is off for a session of the source");
    }
    return Optional.empty();
  }

  private static History history(Connection connection, Server server) throws SQLException {
    String identity = "database " + server.database();
    Map<String, Long> counters =
        new HashMap<>(Map.of("write-ahead log position", server.position()));
    if (!server.showsControl()) {
      return new History(identity, counters);
    }
    return Queries.list(
            connection,
            CONTROL,
            List.of(),
            row -> {
              counters.put("timeline", row.getLong("timeline_id"));
              return new History(
                  identity + " of system " + row.getLong("system_identifier"), counters);
            })
        .get(0);
  }

  private static Server server(ResultSet row) throws SQLException {
    return new Server(
        row.getObject("clock", OffsetDateTime.class).toInstant(),
        row.getBoolean("standby"),
        row.getBoolean("sees_all"),
        row.getLong("database"),
        row.getLong("position"),
        row.getBoolean("shows_control"));
  }

  private static Open open(ResultSet row) throws SQLException {
    return new Open(
        Optional.ofNullable(row.getObject("start", OffsetDateTime.class))
            .map(OffsetDateTime::toInstant),
        Optional.ofNullable(row.getString("writer")),
        row.getBoolean("prepared"),
        row.getBoolean("untracked"),
        row.getString("name"));
  }
}
