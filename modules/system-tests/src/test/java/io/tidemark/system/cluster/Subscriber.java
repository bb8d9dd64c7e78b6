package io.tidemark.system.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.model.json.Json;
import io.tidemark.testing.process.HttpCalls;
import java.util.concurrent.atomic.AtomicLong;

/** Sums one figure of a feed, and holds the queue to its order. Each request is one package. */
final class Subscriber implements Runnable {
  private final String path;
  private final String figure;
  private final Caller caller;
  private long taken;
  private long confirmed;
  private final AtomicLong sum = new AtomicLong();

  Subscriber(String feed, String figure, Nodes nodes) {
    path = "/v1/" + feed + "/subscribers/checker";
    this.figure = figure;
    caller = new Caller(nodes);
    nodes.get(0).http().json("PUT", path, "").succeeded();
  }

  @Override
  public void run() {
    caller
        .call(node -> node.json("POST", path + "/fetch?wait=1&lease=1", ""))
        .filter(reply -> reply.status() == 200)
        .ifPresent(this::take);
  }

  long sum() {
    return sum.get();
  }

  private void take(HttpCalls.Reply parcel) {
    long request = Long.parseLong(parcel.header("Tidemark-Request"));
    assertThat(parcel.header("Tidemark-Packages")).isEqualTo("1");
    assertThat(request)
        .as("%s gives requests in order, and none that was confirmed", path)
        .isGreaterThan(confirmed)
        .isGreaterThanOrEqualTo(taken);
    if (request > taken) {
      taken = request;
      sum.addAndGet(
          parcel
              .body()
              .lines()
              .mapToLong(line -> Json.read(line, JsonNode.class).get(figure).asLong())
              .sum());
    }
    if (caller
        .call(node -> node.json("POST", path + "/confirm/" + request + "/1", ""))
        .isPresent()) {
      confirmed = request;
    }
  }
}
