package io.tidemark.system.cluster;

import io.tidemark.testing.process.HttpCalls;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A client that moves on to the next node when one fails it. */
final class Caller {
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Nodes nodes;
  private int calls;

  Caller(Nodes nodes) {
    this.nodes = nodes;
  }

  /** Empty where the outcome is unknown. A refusal that is not a passing one is a violation. */
  Optional<HttpCalls.Reply> call(Function<HttpCalls, HttpCalls.Reply> call) {
    int node = calls / 20 % nodes.all().size();
    HttpCalls.Reply reply = call.apply(nodes.get(node).http().within(PATIENCE));
    // Apply refuses a file whose database it cannot reach, as it would one with a wrong address.
    boolean unreachable =
        reply.status() == 400 && reply.body().contains("Check that the database is running");
    if (unreachable || Set.of(0, 429, 503).contains(reply.status())) {
      calls += 20 - calls % 20;
      return Optional.empty();
    }
    calls++;
    return Optional.of(reply.succeeded());
  }
}
