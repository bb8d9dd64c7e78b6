package io.tidemark.system.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.testing.TestPostgres;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Watches the wire between nodes and databases, and strikes at an exact moment of a step. */
final class Tripwire {
  private static final Pattern RUN =
      Pattern.compile("application_name\0tidemark (?:node|stores) ([0-9a-f]{16})\0");

  enum Moment {
    /** The transaction is open, and holds its locks. */
    BEFORE_COMMIT,
    /** The database has committed, and the node does not know yet. */
    AFTER_COMMIT
  }

  private record Trap(
      Step step,
      Moment moment,
      Function<String, Proxy.Verdict> strike,
      CompletableFuture<String> sprung) {}

  private final AtomicReference<Trap> armed = new AtomicReference<>();

  /**
   * Strikes the next node to take the step, while the database's reply waits.
   *
   * @param strike gets the node's run, and says what becomes of the reply
   * @return the run
   */
  @CanIgnoreReturnValue
  String spring(Step step, Moment moment, Function<String, Proxy.Verdict> strike) {
    Trap trap = new Trap(step, moment, strike, new CompletableFuture<>());
    armed.set(trap);
    Nodes.until("a node takes the step " + step, trap.sprung()::isDone);
    return trap.sprung().join();
  }

  /** A way to the server that passes this tripwire. */
  Proxy before(TestPostgres server) {
    return new Proxy(server.port(), from -> new Session());
  }

  private final class Session implements Proxy.Rule {
    private String run;
    private Trap inStep;

    @Override
    public Proxy.Verdict on(boolean fromServer, byte[] bytes, int length) {
      Trap trap = armed.get();
      if (!fromServer || (trap == null && run != null)) {
        return Proxy.Verdict.PASS;
      }
      String reply = new String(bytes, 0, length, ISO_8859_1);
      if (run == null) {
        Matcher named = RUN.matcher(reply);
        run = named.find() ? named.group(1) : null;
        return Proxy.Verdict.PASS;
      }
      if (trap.step().isIn(reply)) {
        inStep = trap;
      } else if (reply.contains("ROLLBACK\0")) {
        inStep = null;
      }
      boolean due = trap.moment() == Moment.BEFORE_COMMIT || reply.contains("COMMIT\0");
      if (trap.equals(inStep) && due && armed.compareAndSet(trap, null)) {
        Proxy.Verdict verdict = trap.strike().apply(run);
        trap.sprung().complete(run);
        return verdict;
      }
      return Proxy.Verdict.PASS;
    }
  }
}
