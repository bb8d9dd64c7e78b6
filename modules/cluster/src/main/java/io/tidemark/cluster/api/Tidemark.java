package io.tidemark.cluster.api;

/** All that a running node can do. */
public record Tidemark(
    Definitions definitions,
    Sources sources,
    Stores stores,
    Subscribers subscribers,
    Overview overview,
    Membership membership) {}
