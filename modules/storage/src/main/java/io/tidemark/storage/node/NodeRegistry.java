package io.tidemark.storage.node;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.storage.database.Database;
import io.tidemark.storage.database.Databases;
import io.tidemark.storage.database.Run;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jdbi.v3.core.Handle;

/**
 * The table through which nodes find each other, and which decides who stays when they lose each
 * other. Decisions take turns under a lock, so two clusters never form and two sides never both
 * win.
 */
public final class NodeRegistry implements AutoCloseable {
  private final Database database;
  private final Run run;
  private final Entry self;

  /** One run of one node. */
  public record Entry(long uid, String host, int port) {}

  private record Member(Entry entry, boolean connected) {}

  public NodeRegistry(Databases databases, Entry self) {
    database = databases.openForMembership();
    run = databases.run();
    this.self = self;
  }

  /** Adds this node. An earlier run at its address is over, since this one holds the port. */
  public void register() {
    decide(
        "register this node",
        handle -> {
          remove(handle, "host = ? AND port = ?", self.host(), self.port());
          return handle.execute(
              "INSERT INTO tidemark.node (uid, run, host, port) VALUES (?, ?, ?, ?)",
              self.uid(),
              run.id(),
              self.host(),
              self.port());
        });
  }

  /**
   * The members to join. If there is none, this node has become the founder and is the only one.
   *
   * @param mayBeAlive spares the wait for a member that has no session and is known to be dead
   */
  public List<Entry> seeds(Predicate<Entry> mayBeAlive) {
    return decide(
        "look for other nodes",
        handle -> {
          List<Entry> alive =
              recentMembers(handle).stream()
                  .filter(member -> member.connected() || mayBeAlive.test(member.entry()))
                  .map(Member::entry)
                  .toList();
          if (!alive.isEmpty()) {
            return alive;
          }
          int founded =
              handle.execute(
                  "UPDATE tidemark.node SET joined = true, seen = now() WHERE uid = ?", self.uid());
          if (founded == 0) {
            return List.of();
          }
          remove(handle, "uid <> ? AND (joined OR seen < now() - interval '1 hour')", self.uid());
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
        handle -> {
          for (long uid : uids) {
            remove(
                handle,
                "uid = ? AND EXISTS (SELECT FROM tidemark.node WHERE uid = ?)",
                uid,
                self.uid());
          }
          return true;
        });
  }

  /** Frees the locks that former nodes hold in Tidemark's own database, and gives their runs. */
  public List<Run> endOustedSessions() {
    Run.oust(database, List.of());
    return database.call(
        "list former nodes",
        handle -> runs(handle, "SELECT run FROM tidemark.ousted ORDER BY since DESC LIMIT 100"));
  }

  @Override
  public void close() {
    database.close();
  }

  // Nobody could report in while the database was down.
  private static List<Member> recentMembers(Handle handle) {
    return handle
        .select(
            """
            SELECT uid, host, port,
              EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'tidemark membership ' || run)
            FROM tidemark.node
            WHERE joined AND greatest(seen, pg_postmaster_start_time()) > now() - interval '15 seconds'""")
        .map(
            (row, context) ->
                new Member(
                    new Entry(row.getLong(1), row.getString(2), row.getInt(3)), row.getBoolean(4)))
        .list();
  }

  private static void remove(Handle handle, String which, Object... values) {
    Run.bar(
        handle,
        runs(handle, "DELETE FROM tidemark.node WHERE " + which + " RETURNING run", values));
  }

  private static List<Run> runs(Handle handle, String sql, Object... values) {
    return handle.select(sql, values).map((row, context) -> new Run(row.getString(1))).list();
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
