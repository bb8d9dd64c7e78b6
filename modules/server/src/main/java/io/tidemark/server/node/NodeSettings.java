package io.tidemark.server.node;

import java.nio.file.Path;
import java.util.Optional;

/**
 * How to start a node.
 *
 * @param db the JDBC URL of Tidemark's database; without one, the node runs its own
 * @param http HOST:PORT, where port 0 is any that is free
 * @param cluster HOST:PORT for the other nodes; without one, a free port on loopback
 * @param temporary whether the node serves one command of its own process: it takes free ports and
 *     logs only errors
 */
public record NodeSettings(
    Optional<String> db, Path data, String http, Optional<String> cluster, boolean temporary) {
  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return "node at " + http;
  }
}
