package io.tidemark.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.Calls;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.PlanReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.StoreOutcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The calls that sources and stores have alike. */
public final class FeedClient {
  /** Short enough to pass a proxy. */
  static final Duration LONG_POLL = Duration.ofSeconds(20);

  private final Transport transport;
  private final FeedName feed;

  FeedClient(Transport transport, FeedName feed) {
    this.transport = transport;
    this.feed = feed;
  }

  /** The retained requests with numbers below {@code before}, newest first. */
  public List<RequestReport> requests(long before, long limit) {
    Target target = Target.of(feed, "requests").with("before", before).with("limit", limit);
    return List.of(transport.get(target, RequestReport[].class));
  }

  /** Waits until no store downstream is still applying. */
  @CanIgnoreReturnValue
  public List<StoreOutcome> awaitDownstream() {
    Target target = Target.of(feed, "downstream").waiting(LONG_POLL);
    while (true) {
      List<StoreOutcome> stores = List.of(transport.follow(target, StoreOutcome[].class));
      if (stores.stream().noneMatch(store -> store.state() == StoreOutcome.State.APPLYING)) {
        return stores;
      }
    }
  }

  public void pause() {
    transport.perform("POST", Target.of(feed, "pause"), Map.of());
  }

  /** {@code skip} is for stores: the numbers of requests that it shall not apply. */
  public void resume(List<Long> skip) {
    transport.perform("POST", Target.of(feed, "resume"), new Calls.Resume(skip));
  }

  @CanIgnoreReturnValue
  public PlanReport drop() {
    return transport.send("DELETE", Target.of(feed), Map.of(), PlanReport.class);
  }
}
