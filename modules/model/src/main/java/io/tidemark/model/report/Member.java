package io.tidemark.model.report;

/** A node. {@code status} is {@code Up} when it is in service. */
public record Member(String address, String status, boolean reachable, boolean oldest) {}
