package io.tidemark.model.report;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Request;
import java.time.Instant;

/** A completed request as users see it. {@code source} is a store's name for its change log. */
public record RequestReport(
    String source,
    long request,
    String mode,
    long rows,
    int packages,
    long bytes,
    String selection,
    Instant began,
    Instant ended) {
  public static RequestReport of(String source, Request request) {
    Batch batch = request.content().batch();
    return new RequestReport(
        source,
        request.number(),
        request.mode(),
        batch.rows(),
        batch.packages(),
        batch.bytes(),
        request.selection(),
        request.began(),
        request.ended());
  }
}
