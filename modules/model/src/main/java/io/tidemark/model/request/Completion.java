package io.tidemark.model.request;

import java.util.List;
import java.util.Optional;

/**
 * A source's completed request, and all that becomes visible with it.
 *
 * @param stock the opening for subscribers that wait for one
 */
public record Completion(Request request, Optional<Content> stock, List<Receipt> receipts) {
  /** The stock as a request. It shares the request's id, since it stands for the same history. */
  public Optional<Request> opening() {
    return stock.map(
        content ->
            new Request(
                request.id(),
                request.number(),
                UpdateMode.INIT.toString(),
                "the whole stock",
                content,
                request.began(),
                request.ended()));
  }
}
