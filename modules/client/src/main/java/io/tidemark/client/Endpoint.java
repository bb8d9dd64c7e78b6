package io.tidemark.client;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A node's address, and the credentials for it.
 *
 * @param caCertificate a PEM file of the only authorities to trust; by default, the JDK's
 */
public record Endpoint(URI url, Optional<String> token, Optional<Path> caCertificate) {
  public Endpoint {
    String scheme = String.valueOf(url.getScheme());
    if ((!scheme.equals("http") && !scheme.equals("https"))
        || url.getHost() == null
        || url.getPort() > 65_535
        || url.getUserInfo() != null
        || url.getQuery() != null) {
      throw notAnAddress();
    }
    if (token.isPresent() && !isPrintable(token.get())) {
      throw ErrorCode.INVALID.because(
          "The token holds a line break or a character beyond ASCII.", "Copy it again.");
    }
  }

  public static Endpoint of(String url, String token) {
    return new Endpoint(parse(url), Optional.of(token), Optional.empty());
  }

  public static URI parse(String url) {
    try {
      return new URI(url.endsWith("/") ? url.substring(0, url.length() - 1) : url);
    } catch (URISyntaxException e) {
      throw notAnAddress();
    }
  }

  static boolean isPrintable(String header) {
    for (int i = 0; i < header.length(); i++) {
      if (header.charAt(i) < ' ' || header.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static TidemarkException notAnAddress() {
    return ErrorCode.INVALID.because(
        "The node's URL is not valid.", "Write it as http://HOST:PORT or https://HOST:PORT.");
  }

  /** Leaves out the token. */
  @Override
  public String toString() {
    return url.toString();
  }
}
