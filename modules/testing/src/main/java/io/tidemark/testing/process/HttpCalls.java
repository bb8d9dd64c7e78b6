package io.tidemark.testing.process;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Plain HTTP calls to a node, as any program could make them. */
public record HttpCalls(String url, String token, Duration patience) {
  public HttpCalls(String url, String token) {
    this(url, token, Duration.ofMinutes(10));
  }

  /** Gives up on a node that is silent for this long. */
  public HttpCalls within(Duration time) {
    return new HttpCalls(url, token, time);
  }

  /** Status 0 says that no reply came. */
  public record Reply(int status, String body, Map<String, List<String>> headers) {
    public String header(String name) {
      return String.join(",", headers.getOrDefault(name, List.of()));
    }

    /** Throws unless the status is 2xx. */
    @CanIgnoreReturnValue
    public Reply succeeded() {
      checkState(status / 100 == 2, "HTTP status %s: %s", status, body);
      return this;
    }
  }

  public Reply get(String path) {
    return call("GET", path, "", Map.of());
  }

  public Reply json(String method, String path, String body) {
    return call(method, path, body, Map.of("Content-Type", "application/json"));
  }

  public Reply call(String method, String path, String body, Map<String, String> headers) {
    try {
      HttpURLConnection call =
          (HttpURLConnection) URI.create(url + path).toURL().openConnection(Proxy.NO_PROXY);
      call.setRequestMethod(method);
      call.setConnectTimeout((int) patience.toMillis());
      call.setReadTimeout((int) patience.toMillis());
      call.setRequestProperty("Authorization", "Bearer " + token);
      call.setRequestProperty("Accept", "*/*");
      headers.forEach(call::setRequestProperty);
      if (!body.isEmpty()) {
        call.setDoOutput(true);
        call.getOutputStream().write(body.getBytes(UTF_8));
      }
      int status = call.getResponseCode();
      try (InputStream reply = status < 400 ? call.getInputStream() : call.getErrorStream()) {
        return new Reply(
            status,
            reply == null ? "" : new String(reply.readAllBytes(), UTF_8),
            call.getHeaderFields());
      }
    } catch (IOException e) {
      return new Reply(0, e.toString(), Map.of());
    }
  }
}
