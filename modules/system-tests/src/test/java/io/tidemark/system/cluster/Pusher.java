package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;

/** Pushes 1, 2, 3 and so on to a source of its own, each until it is acknowledged. */
final class Pusher implements Runnable {
  /** Each row's amount is 1, so a whole push sums to this. */
  static final int ROWS = 5;

  private final String source;
  private final Caller caller;
  private volatile long acknowledged;
  private volatile boolean finishing;
  private volatile boolean finished;

  Pusher(String source, Nodes nodes) {
    this.source = source;
    caller = new Caller(nodes);
  }

  @Override
  public void run() {
    if (finished) {
      return;
    }
    long number = acknowledged + 1;
    String body = "pusher,number,amount\n" + (source + "," + number + ",1\n").repeat(ROWS);
    Map<String, String> headers =
        Map.of("Content-Type", "text/csv", "Idempotency-Key", "push-" + number);
    caller
        .call(node -> node.call("POST", "/v1/sources/" + source + "/records", body, headers))
        .ifPresent(
            reply -> {
              assertThat(Nodes.json(reply).get("request").asLong())
                  .as("each push to %s is one request", source)
                  .isEqualTo(number);
              acknowledged = number;
              finished = finishing;
            });
  }

  String source() {
    return source;
  }

  long acknowledged() {
    return acknowledged;
  }

  /** Stops at the next acknowledgement, so that no push is left in doubt. True once it has. */
  boolean finish() {
    finishing = true;
    return finished;
  }

  void resume() {
    finishing = false;
    finished = false;
  }
}
