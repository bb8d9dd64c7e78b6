package io.tidemark.model.request;

import java.util.UUID;

/** A request on its way to a subscriber. */
public record Delivery(UUID feed, Kind kind, Request request) {
  public enum Kind {
    /** The request after the subscriber's position. */
    NEXT,
    /**
     * The feed's whole stock as of the request's number, made for this subscriber. It stands for
     * all requests up to that number.
     */
    OPENING,
    /**
     * The same stock, for a store that is at that number and has gained columns. It fills those
     * columns in the rows that the store has, and does nothing else.
     */
    COLUMNS
  }

  public UUID batchId() {
    return request.content().batch().id();
  }
}
