package io.tidemark.server.http;

import io.tidemark.client.api.DatabaseAddress;
import java.util.Optional;

/**
 * Where and for whom a node serves HTTP.
 *
 * @param port 0 for any free one
 * @param database the reply to {@code db-url}
 */
public record HttpSettings(
    String host, int port, String adminToken, Optional<TlsFiles> tls, DatabaseAddress database) {
  @Override
  public String toString() {
    return (tls.isPresent() ? "https://" : "http://") + host + ":" + port;
  }
}
