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
 * @param temporary whether the node serves one command of its own process: it takes a free port,
 *     keeps no token and logs only errors
 */
public record NodeSettings(
    Optional<String> db,
    Path data,
    String http,
    Optional<String> cluster,
    boolean temporary,
    Optional<TlsFiles> tls,
    Optional<ClusterCertificates> clusterTls) {
  /** With no TLS. */
  public NodeSettings(
      Optional<String> db, Path data, String http, Optional<String> cluster, boolean temporary) {
    this(db, data, http, cluster, temporary, Optional.empty(), Optional.empty());
  }

  /** Leaves out the URL, which may hold a password. */
  @Override
  public String toString() {
    return "node at " + http;
  }
}
