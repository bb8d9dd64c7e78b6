package io.tidemark.extract.database;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * A table that can be read by ranges of its pages, on several connections that share a snapshot.
 */
public interface Pages {
  /** How many the table has within the snapshot that is open. */
  long count();

  long bytesEach();

  /** The predicate of the rows from one page (inclusive) to another (exclusive). */
  String between(String alias, long from, long to);

  /** The predicate of the rows from a page on, for a plain scan of the table. */
  String onwards(String alias, long from);

  /** Gives a name by which other connections can join this one's snapshot. */
  String shareSnapshot(Connection connection) throws SQLException;

  /** Starts a transaction in that snapshot, or throws rather than wait for a lock. */
  void joinSnapshot(Connection connection, String name) throws SQLException;
}
