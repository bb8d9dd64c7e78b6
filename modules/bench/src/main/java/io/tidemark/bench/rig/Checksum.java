package io.tidemark.bench.rig;

import static com.google.common.base.Preconditions.checkState;

import io.tidemark.testing.TestDatabase;

/** The number of a query's rows, and a hash of them in any order. */
public record Checksum(String value) {
  public static Checksum of(TestDatabase database, String query) {
    String sql = "SELECT count(*), sum(hash_record_extended(r, 0)) FROM (" + query + ") r";
    return new Checksum(database.rows(sql).get(0));
  }

  /** Throws unless the query gives the same rows. */
  public void check(TestDatabase database, String query) {
    Checksum found = of(database, query);
    checkState(equals(found), "%s gives %s, and the source %s", query, found.value, value);
  }
}
