package io.tidemark.bench.rig;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.tidemark.testing.process.HttpCalls;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;

/**
 * Pushes over one connection. It shares the cores with the node, so it does as little as it can.
 */
public final class PushClient implements AutoCloseable {
  private static final String LENGTH = "Content-Length: ";

  private final Socket socket;
  private final BufferedReader replies;
  private final String head;

  public PushClient(HttpCalls node, String source) throws IOException {
    URI url = URI.create(node.url());
    socket = new Socket(url.getHost(), url.getPort());
    socket.setTcpNoDelay(true);
    replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
    head =
        "POST /v1/sources/%s/records HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: text/csv\r\n%s"
            .formatted(source, url.getAuthority(), node.token(), LENGTH);
  }

  /** Throws unless the node acknowledges it. */
  public void push(String csv) throws IOException {
    socket.getOutputStream().write((head + csv.length() + "\r\n\r\n" + csv).getBytes(US_ASCII));
    String status = replies.readLine();
    checkState(status != null && status.startsWith("HTTP/1.1 200"), "the push got %s", status);
    long length = 0;
    for (String line = replies.readLine(); !line.isEmpty(); line = replies.readLine()) {
      if (line.startsWith(LENGTH)) {
        length = Long.parseLong(line.substring(LENGTH.length()));
      }
    }
    checkState(replies.skip(length) == length, "the reply broke off");
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
