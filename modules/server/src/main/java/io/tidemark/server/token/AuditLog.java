package io.tidemark.server.token;

import com.google.common.base.Ascii;
import io.tidemark.client.api.Replies;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.storage.database.Database;
import java.util.List;

/** Who changed or triggered what. It keeps 90 days, and at most a million entries. */
public final class AuditLog {
  private static final int TRIM_EVERY = 100;
  private static final int LONGEST_TEXT = 1000;

  private final Database database;

  public AuditLog(Database database) {
    this.database = database;
  }

  /** Durable on return, so that nothing happens unrecorded. Gives the entry's id. */
  public long record(Caller caller, String address, String method, String path, String detail) {
    return database.call(
        "write the audit record",
        handle -> {
          long id =
              handle
                  .select(
                      """
                      INSERT INTO tidemark.audit (token, address, method, path, detail)
                      VALUES (?, ?, ?, ?, ?) RETURNING id""",
                      caller.name(),
                      address,
                      method,
                      Ascii.truncate(path, LONGEST_TEXT, "..."),
                      Ascii.truncate(detail, LONGEST_TEXT, "..."))
                  .mapTo(Long.class)
                  .one();
          if (id % TRIM_EVERY == 0) {
            handle.execute(
                """
                DELETE FROM tidemark.audit
                WHERE id <= ? - 1000000 OR at < now() - interval '90 days'""",
                id);
          }
          return id;
        });
  }

  public void failed(long id, ErrorCode code) {
    database.call(
        "write the audit record",
        handle ->
            handle.execute("UPDATE tidemark.audit SET outcome = ? WHERE id = ?", code.name(), id));
  }

  /** The entries with ids below {@code before}, newest first. */
  public List<Replies.AuditEntry> entries(long before, int limit) {
    return database.call(
        "read the audit record",
        handle ->
            handle
                .select(
                    "SELECT * FROM tidemark.audit WHERE id < ? ORDER BY id DESC LIMIT ?",
                    before,
                    limit)
                .map(
                    (row, context) ->
                        new Replies.AuditEntry(
                            row.getLong("id"),
                            row.getTimestamp("at").toInstant(),
                            row.getString("token"),
                            row.getString("address"),
                            row.getString("method"),
                            row.getString("path"),
                            row.getString("detail"),
                            row.getString("outcome")))
                .list());
  }
}
