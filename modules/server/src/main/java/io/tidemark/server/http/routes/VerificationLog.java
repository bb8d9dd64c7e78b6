package io.tidemark.server.http.routes;

import io.tidemark.client.api.Verification;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.json.Json;
import io.tidemark.storage.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.UUID;

/** The last day's verifications. They are in the database, so that any node can answer for them. */
record VerificationLog(Database database) {
  private static final Problem LOST =
      new Problem(
          ErrorCode.UNAVAILABLE, "The node that ran this verification is gone.", "Verify again.");

  void begin(UUID id, String store) {
    update(
        """
        WITH old AS (DELETE FROM tidemark.verification WHERE seen < now() - interval '1 day')
        INSERT INTO tidemark.verification (id, store) VALUES (?, ?)""",
        id,
        store);
  }

  /** One that is neither marked nor ended for 30 seconds counts as lost. */
  void markAlive(UUID id) {
    update("UPDATE tidemark.verification SET seen = now() WHERE id = ?", id);
  }

  void end(Verification outcome) {
    update(
        "UPDATE tidemark.verification SET outcome = ? WHERE id = ?",
        Json.write(outcome),
        outcome.id());
  }

  Verification read(String store, UUID id) {
    String sql =
        """
        SELECT outcome, seen < now() - interval '30 seconds' AS lost
        FROM tidemark.verification WHERE id = ? AND store = ?""";
    return database
        .call(
            "follow the verification",
            handle ->
                handle.select(sql, id, store).map((row, context) -> of(row, store, id)).findOne())
        .orElseThrow(
            () ->
                ErrorCode.NOT_FOUND.because(
                    "Store \"" + store + "\" has no verification " + id + ".",
                    "They are kept for a day. Verify again."));
  }

  private static Verification of(ResultSet row, String store, UUID id) throws SQLException {
    String outcome = row.getString("outcome");
    if (outcome != null) {
      return Json.read(outcome, Verification.class);
    }
    Optional<Problem> lost = row.getBoolean("lost") ? Optional.of(LOST) : Optional.empty();
    return new Verification(id, store, Optional.empty(), lost);
  }

  private void update(String sql, Object... values) {
    database.call("record the verification", handle -> handle.execute(sql, values));
  }
}
