package io.tidemark.cluster.queue;

import io.tidemark.model.queue.Slot;
import io.tidemark.model.report.Handout;
import io.tidemark.model.request.Request;
import java.util.List;
import java.util.stream.IntStream;

/** One package of a request, counted from 1. {@code init} says that the request is an opening. */
public record Parcel(Request request, int packageNumber, boolean init) {
  /** A request that only replaces has no package, and is handed out as one with no rows. */
  static List<Parcel> of(Request request, boolean init) {
    int packages =
        request.content().isEmpty() ? 0 : Math.max(1, request.content().batch().packages());
    return IntStream.rangeClosed(1, packages)
        .mapToObj(number -> new Parcel(request, number, init))
        .toList();
  }

  Slot slot() {
    return new Slot(request.number(), packageNumber);
  }

  public Handout handout() {
    return new Handout(
        request.number(),
        packageNumber,
        Math.max(1, request.content().batch().packages()),
        request.mode(),
        init,
        request.content().replaces());
  }
}
