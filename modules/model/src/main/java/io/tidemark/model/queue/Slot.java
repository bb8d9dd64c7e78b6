package io.tidemark.model.queue;

/** A package's place in a queue. Packages count from 1. */
public record Slot(long request, int packageNumber) {}
