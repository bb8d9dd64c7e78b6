package io.tidemark.extract.database.mariadb;

import com.google.common.util.concurrent.Uninterruptibles;
import io.tidemark.extract.database.Queries;
import io.tidemark.extract.delta.Probe;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks MariaDB or MySQL for its clock and its open transactions. Safe for several threads. */
final class MariaDbProbe {
  private static final int ACCESS_DENIED = 1227;
  private static final int ATTEMPTS = 5;
  private static final String CROWDED =
      "other readers keep information_schema.innodb_trx from being renewed";

  /** InnoDB renews its list of transactions only once nobody has read it for 100 ms. */
  private static final Duration LIST_LIFE = Duration.ofMillis(105);

  private static final String SERVER =
      """
      SELECT timestampdiff(MICROSECOND, '1970-01-01', utc_timestamp(6)) AS clock,
             concat(@@global.read_only) NOT IN ('0', 'OFF') AS read_only, @@global.time_zone AS zone
      """;

  // A statement stamps with the time of its start, and may wait long before InnoDB learns of it.
  private static final String STATEMENTS =
      """
      SELECT id, user, time, user = 'system user' AS replicates
      FROM information_schema.processlist
      WHERE id <> connection_id()
        AND (user = 'system user' AND command <> 'Daemon'
             OR command IN ('Query', 'Execute', 'Bulk_execute') AND locate(?, coalesce(info, '')) <> 1)
      """;

  private static final String TRANSACTIONS =
      """
      %s SELECT trx_mysql_thread_id AS session, trx_is_read_only AS reads_only, trx_query,
        timestampdiff(SECOND, '1970-01-01', convert_tz(trx_started, 'SYSTEM', '+00:00')) AS start
      FROM information_schema.innodb_trx
      """;

  private record Server(Instant clock, boolean readOnly, String zone) {}

  private record Running(Probe.Transaction transaction, boolean replicates) {}

  private record Open(Probe.Transaction transaction, boolean readsOnly, boolean isProbe) {}

  private final MariaDbZone zones = new MariaDbZone();
  private long lastRead = System.nanoTime() - LIST_LIFE.toNanos();
  private Optional<Instant> lastEarliest = Optional.empty();

  private @Nullable Probe latest;
  private long latestBegan;

  /** Callers that wait together share a probe, which began after each of them had asked. */
  Probe take(Connection connection) throws SQLException {
    long asked = System.nanoTime();
    synchronized (this) {
      if (latest == null || latestBegan - asked <= 0) {
        awaitRenewal(0);
        long began = System.nanoTime();
        latest = takeAnew(connection);
        latestBegan = began;
      }
      return latest;
    }
  }

  private void awaitRenewal(long extraNanos) {
    Uninterruptibles.sleepUninterruptibly(
        LIST_LIFE.plusNanos(lastRead - System.nanoTime() + extraNanos));
  }

  private Probe takeAnew(Connection connection) throws SQLException {
    // In this order, whatever both lists miss has ended, or began after the clock was read.
    Server server = Queries.list(connection, SERVER, MariaDbProbe::server).get(0);
    ZoneId zone = zones.lookUp(connection, server.zone(), server.clock());
    List<Running> running =
        Queries.list(
            connection, STATEMENTS, List.of(MariaDbDialect.READER), row -> running(row, server));
    if (server.readOnly() || running.stream().anyMatch(Running::replicates)) {
      return Probe.blind(
          server.clock(), zone, "a replica does not show the transactions of its primary");
    }
    Optional<List<Probe.Transaction>> open;
    try {
      open = transactions(connection);
    } catch (SQLException e) {
      if (e.getErrorCode() != ACCESS_DENIED) {
        throw e;
      }
      return Probe.blind(
          server.clock(),
          zone,
          "the user lacks the PROCESS privilege and cannot see open transactions");
    }
    // All that is open now was open at the last good look, or began later.
    open = open.or(() -> lastEarliest.map(start -> List.of(new Probe.Transaction(start, CROWDED))));
    if (open.isEmpty()) {
      return Probe.blind(server.clock(), zone, CROWDED);
    }
    Probe probe =
        new Probe(
            server.clock(),
            zone,
            Stream.concat(open.get().stream(), running.stream().map(Running::transaction))
                .min(Comparator.comparing(Probe.Transaction::start)),
            Optional.empty(),
            List.of(),
            Optional.empty(),
            Optional.empty());
    lastEarliest = Optional.of(probe.earliest());
    return probe;
  }

  /** Empty where the list stays stale. It is fresh if it shows the very query that reads it. */
  private Optional<List<Probe.Transaction>> transactions(Connection connection)
      throws SQLException {
    Queries.execute(connection, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    try {
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        awaitRenewal(attempt * ThreadLocalRandom.current().nextLong(LIST_LIFE.toNanos()));
        String mark = MariaDbDialect.READER + "/* " + UUID.randomUUID() + " */";
        List<Open> open =
            Queries.list(connection, TRANSACTIONS.formatted(mark), row -> open(row, mark));
        lastRead = System.nanoTime();
        if (open.stream().anyMatch(Open::isProbe)) {
          return Optional.of(
              open.stream()
                  .filter(one -> !one.readsOnly() && !one.isProbe())
                  .map(Open::transaction)
                  .toList());
        }
      }
      return Optional.empty();
    } finally {
      Queries.execute(connection, "ROLLBACK");
    }
  }

  private static Server server(ResultSet row) throws SQLException {
    return new Server(
        Instant.EPOCH.plus(row.getLong("clock"), ChronoUnit.MICROS),
        row.getBoolean("read_only"),
        row.getString("zone"));
  }

  private static Running running(ResultSet row, Server server) throws SQLException {
    Instant start = server.clock().minusSeconds(row.getLong("time") + 1);
    String name =
        "a statement of session %s of user %s"
            .formatted(row.getString("id"), row.getString("user"));
    return new Running(new Probe.Transaction(start, name), row.getBoolean("replicates"));
  }

  private static Open open(ResultSet row, String mark) throws SQLException {
    // InnoDB's whole seconds may begin just after the statement that stamped the row.
    Instant start = Instant.ofEpochSecond(row.getLong("start"));
    String name = "session %s, open since %s".formatted(row.getString("session"), start);
    return new Open(
        new Probe.Transaction(start.minusSeconds(1), name),
        row.getBoolean("reads_only"),
        Objects.toString(row.getString("trx_query"), "").contains(mark));
  }
}
