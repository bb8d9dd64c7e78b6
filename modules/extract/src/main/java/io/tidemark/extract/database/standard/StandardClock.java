package io.tidemark.extract.database.standard;

import io.tidemark.extract.database.Queries;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;

/** Reads a database's own clock, with its offset from UTC. Safe for several threads. */
final class StandardClock {
  // No one way to select a value from no table works everywhere.
  private static final List<String> QUERIES =
      List.of(
          "SELECT CURRENT_TIMESTAMP",
          "VALUES (CURRENT_TIMESTAMP)",
          "SELECT CURRENT_TIMESTAMP FROM DUAL",
          "SELECT CURRENT_TIMESTAMP FROM DUMMY");
  private static final double OFFSET_STEP_SECONDS = 900;

  private volatile List<String> candidates = QUERIES;

  OffsetDateTime read(Connection connection) throws SQLException {
    SQLException failure = new SQLException("no query gives its clock", "42000");
    for (String query : candidates) {
      try {
        OffsetDateTime now = Queries.list(connection, query, StandardClock::time).get(0);
        candidates = List.of(query);
        return now;
      } catch (SQLException e) {
        failure = e;
      }
    }
    throw failure;
  }

  private static OffsetDateTime time(ResultSet row) throws SQLException {
    if (!(row.getObject(1) instanceof Timestamp local)) {
      return row.getObject(1, OffsetDateTime.class);
    }
    // A clock that names no offset shows it by how far it is from ours.
    LocalDateTime time = local.toLocalDateTime();
    long ahead = Duration.between(Instant.now(), time.toInstant(ZoneOffset.UTC)).toSeconds();
    return time.atOffset(
        ZoneOffset.ofTotalSeconds(
            (int) (Math.rint(ahead / OFFSET_STEP_SECONDS) * OFFSET_STEP_SECONDS)));
  }
}
