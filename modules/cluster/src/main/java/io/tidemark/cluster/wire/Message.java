package io.tidemark.cluster.wire;

/** A record that may travel between nodes. It names packages, and never holds rows. */
public interface Message {}
