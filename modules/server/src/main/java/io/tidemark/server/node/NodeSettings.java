package io.tidemark.server.node;

import io.tidemark.server.http.TlsFiles;
import java.nio.file.Path;
import java.util.Optional;

/**
 * How to start a node.
 *
 * @param db the JDBC URL of Tidemark's database; without one, the node runs its own
 * @param http HOST:PORT, where port 0 is any that is free
 * @param cluster HOST:PORT for the other nodes; without one, a free port on loopback
 * @param temporary whether the node keeps no token in its data folder, and logs only errors
 */
public record NodeSettings(
    Optional<String> db,
    Path data,
    String http,
    Optional<String> cluster,
    boolean temporary,
    Optional<TlsFiles> tls,
    Optional<ClusterCertificates> clusterTls) {
  /** For a node that serves one command of its own process, on free ports of loopback. */
  public static NodeSettings forOneCommand(Optional<String> db, Path data) {
    return new NodeSettings(
        db, data, "127.0.0.1:0", Optional.empty(), true, Optional.empty(), Optional.empty());
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return "node at " + http;
  }
}
