package io.tidemark.storage.node;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.storage.database.Database;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The table through which nodes find each other, and which decides who stays when they lose each
 * other. Decisions take turns under a lock, so two clusters never form and two sides never both
 * win.
 */
public final class NodeRegistry {
  private final Database database;
  private final Entry self;

  /** One run of one node. */
  public record Entry(long uid, String host, int port) {}

  public NodeRegistry(Database database, Entry self) {
    this.database = database;
    this.self = self;
  }

  /** Adds this node. An earlier run at its address is over, since this one holds the port. */
  public void register() {
    decide(
        "register this node",
        handle -> {
          handle.execute(
              "DELETE FROM tidemark.node WHERE host = ? AND port = ?", self.host(), self.port());
          return handle.execute(
              "INSERT INTO tidemark.node (uid, host, port) VALUES (?, ?, ?)",
              self.uid(),
              self.host(),
              self.port());
        });
  }

  /**
   * The members to join. If there is none, this node has become the founder and is the only one.
   *
   * @param mayBeAlive spares the wait for a member that is known to be dead
   */
  public List<Entry> seeds(Predicate<Entry> mayBeAlive) {
    return decide(
        "look for other nodes",
        handle -> {
          // Nobody could report in while the database was down.
          List<Entry> members =
              handle
                  .select(
                      """
              SELECT uid, host, port FROM tidemark.node
              WHERE joined AND greatest(seen, pg_postmaster_start_time()) > now() - interval '15 seconds'""")
                  .map((row, context) -> new Entry(row.getLong(1), row.getString(2), row.getInt(3)))
                  .list();
          List<Entry> alive = members.stream().filter(mayBeAlive).toList();
          if (!alive.isEmpty()) {
            return alive;
          }
          handle.execute(
              "DELETE FROM tidemark.node WHERE joined OR seen < now() - interval '1 hour'");
          handle.execute(
              "UPDATE tidemark.node SET joined = true, seen = now() WHERE uid = ?", self.uid());
          return List.of(self);
        });
  }

  /** Reports in, and gives the uids of all nodes that have not been thrown out. */
  public Set<Long> reportIn(boolean joined) {
    return database.call(
        "report in",
        handle ->
            handle
                .select(
                    """
            WITH me AS (UPDATE tidemark.node SET seen = now(), joined = joined OR ? WHERE uid = ?)
            SELECT uid FROM tidemark.node""",
                    joined,
                    self.uid())
                .mapTo(Long.class)
                .set());
  }

  /** Throws nodes out, unless this one has been thrown out first. */
  public void evict(Collection<Long> uids) {
    decide(
        "take a node out of the cluster",
        handle ->
            handle
                .createUpdate(
                    "DELETE FROM tidemark.node WHERE uid = ANY (:uids) AND EXISTS (SELECT FROM tidemark.node WHERE uid = :self)")
                .bindArray("uids", Long.class, uids)
                .bind("self", self.uid())
                .execute());
  }

  @CanIgnoreReturnValue
  private <T> T decide(String doing, Database.Work<T> work) {
    return database.inTransaction(
        doing,
        handle -> {
          // A node that freezes in here must not hold up the decision about itself.
          handle.execute("SET LOCAL idle_in_transaction_session_timeout = '5s'");
          handle.execute("SELECT pg_advisory_xact_lock(hashtextextended('tidemark.node', 0))");
          return work.on(handle);
        });
  }
}
