package io.tidemark.extract.database.postgres;

import io.tidemark.extract.database.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The time zone that the database gives its clients. The driver always sets the session's zone to
 * the node's own, which hides it, so it is looked up where it was configured.
 */
final class PostgresZone {
  private static final String OF_DATABASE =
      """
      SELECT substr(setting, length('timezone=') + 1)
      FROM pg_db_role_setting, unnest(setconfig) setting
      WHERE setrole = 0 AND setting ILIKE 'timezone=%'
        AND setdatabase IN (0, (SELECT oid FROM pg_database WHERE datname = current_database()))
      ORDER BY setdatabase DESC
      """;
  private static final String CAN_READ_FILES =
      """
      SELECT has_table_privilege('pg_file_settings', 'SELECT')
         AND has_function_privilege('pg_show_all_file_settings()', 'EXECUTE')
      """;
  private static final String OF_FILES =
      "SELECT setting FROM pg_file_settings WHERE name ILIKE 'timezone' ORDER BY seqno DESC";

  private volatile @Nullable String ofServer;
  private volatile @Nullable String latest;

  /** The zone's name as PostgreSQL spells it, as of the last look. */
  String name(Connection connection) throws SQLException {
    String known = latest;
    return known == null ? lookUpName(connection) : known;
  }

  ZoneId lookUp(Connection connection) throws SQLException {
    String name = lookUpName(connection);
    Optional<String> region =
        ZoneId.getAvailableZoneIds().stream().filter(name::equalsIgnoreCase).findAny();
    if (region.isPresent()) {
      return ZoneId.of(region.get());
    }
    // An offset or a POSIX rule, whose signs Java would read the other way round.
    String offset =
        "SELECT extract(epoch FROM (now() AT TIME ZONE ?) - (now() AT TIME ZONE 'UTC'))::int";
    return ZoneOffset.ofTotalSeconds(
        name.matches("[-+]?[\\d.]+")
            ? (int) (Double.parseDouble(name) * 3600)
            : Queries.list(connection, offset, List.of(name), row -> row.getInt(1)).get(0));
  }

  private String lookUpName(Connection connection) throws SQLException {
    List<String> names = texts(connection, OF_DATABASE);
    String name = names.isEmpty() ? ofServer(connection) : names.get(0);
    latest = name;
    return name;
  }

  // A new server logs in its own zone, and any role may read that setting.
  private String ofServer(Connection connection) throws SQLException {
    String name = ofServer;
    if (name == null) {
      boolean canRead =
          Queries.list(connection, CAN_READ_FILES, List.of(), row -> row.getBoolean(1)).get(0);
      List<String> names = canRead ? texts(connection, OF_FILES) : List.of();
      name = (names.isEmpty() ? texts(connection, "SHOW log_timezone") : names).get(0);
      ofServer = name;
    }
    return name;
  }

  private static List<String> texts(Connection connection, String query) throws SQLException {
    return Queries.list(connection, query, List.of(), row -> row.getString(1));
  }
}
