package io.tidemark.cluster.api;

import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.Handout;
import io.tidemark.model.report.SubscriberStatus;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Serves programs outside Tidemark that read a source's queue or a store's change log. */
public interface Subscribers {
  /** A fetched package. {@code rows} writes its images as JSON Lines, {@code recordmode} first. */
  record Fetched(Handout handout, Consumer<OutputStream> rows) {}

  /**
   * Subscribes with an init of the subscriber's own, or else from now. An active subscriber stays
   * as it is; one that was ended starts over.
   */
  SubscriberStatus subscribe(FeedName feed, String name, boolean init);

  SubscriberStatus subscriber(FeedName feed, String name);

  /**
   * The next package that the feed's serialization allows, or none within {@code wait}. It comes
   * again unless it is confirmed within {@code lease}. Alone in this package, this does not block.
   */
  CompletionStage<Optional<Fetched>> fetch(
      FeedName feed, String name, Duration wait, Duration lease);

  /** Durable on return. Confirming twice does no harm. */
  SubscriberStatus confirm(FeedName feed, String name, long request, int packageNumber);

  /**
   * Delivers the retained requests from {@code from} on again, to an outside subscriber or to the
   * store of that name, unless a store would count them twice.
   */
  SubscriberStatus repeat(FeedName feed, String name, long from);

  void unsubscribe(FeedName feed, String name);
}
