package io.tidemark.cli.syntax;

import com.google.common.net.InetAddresses;
import io.tidemark.client.Endpoint;
import io.tidemark.model.error.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Which node a command calls, and with which token. */
final class NodeChoice {
  private NodeChoice() {}

  static Endpoint endpoint(Invocation invocation) {
    URI url =
        Endpoint.parse(invocation.find(Syntax.URL, "TIDEMARK_URL").orElse("http://127.0.0.1:7480"));
    Optional<String> token = invocation.find(Syntax.TOKEN, "TIDEMARK_TOKEN");
    // The folder's token is this machine's secret: a mistyped URL must not give it away.
    if (token.isEmpty() && isLoopback(String.valueOf(url.getHost()))) {
      token = read(invocation.dataFolder().resolve("token"));
    }
    Optional<Path> authority =
        invocation.find(Syntax.CA_CERT, "TIDEMARK_CA_CERT").map(invocation::path);
    return new Endpoint(url, token.map(String::strip), authority);
  }

  // The two usual names come first, which spares each start the classes of InetAddresses.
  static boolean isLoopback(String host) {
    return host.equals("127.0.0.1")
        || host.equalsIgnoreCase("localhost")
        || (InetAddresses.isUriInetAddress(host)
            && InetAddresses.forUriString(host).isLoopbackAddress());
  }

  private static Optional<String> read(Path file) {
    try {
      return Optional.of(Files.readString(file));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw ErrorCode.UNAUTHORIZED.because(
          "Could not read the token in " + file + ".",
          "Run this as the folder's owner, or set TIDEMARK_TOKEN.",
          e);
    }
  }
}
