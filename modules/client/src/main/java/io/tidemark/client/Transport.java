package io.tidemark.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.ProblemDocument;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** HTTP to one node, on {@link HttpURLConnection} because it starts fastest. */
final class Transport {
  /** Writes a call's body, if it has one. */
  interface Sender {
    void send(HttpURLConnection connection) throws IOException;
  }

  /** Reads a successful reply. */
  interface Receiver<T> {
    T receive(HttpURLConnection connection) throws IOException;
  }

  private static final int CONNECT_MILLIS = 10_000;
  // A node that is frozen takes connections and never answers.
  private static final int ANSWER_MILLIS = 6 * 60_000;

  private final Endpoint endpoint;
  private final @Nullable SSLSocketFactory trusted;

  Transport(Endpoint endpoint) {
    this.endpoint = endpoint;
    Path authorities = endpoint.caCertificate().orElse(null);
    this.trusted = authorities == null ? null : Certificates.trusting(authorities);
  }

  <T> T get(Target target, Class<T> reply) {
    return Retries.whileBusy(() -> poll(target, reply));
  }

  /** For following work, which goes on while the node is away. */
  <T> T follow(Target target, Class<T> reply) {
    return Retries.whileAway(() -> poll(target, reply));
  }

  private <T> T poll(Target target, Class<T> reply) {
    return exchange(
        "GET", target, connection -> connection.setReadTimeout(ANSWER_MILLIS), json(reply));
  }

  <T> T send(String method, Target target, Object body, Class<T> reply) {
    return send(method, target, body, json(reply));
  }

  @CanIgnoreReturnValue
  <T> T send(String method, Target target, Object body, Receiver<T> receiver) {
    byte[] bytes = RecordJson.write(body).getBytes(UTF_8);
    Sender sender =
        connection -> {
          connection.setRequestProperty("Content-Type", "application/json");
          try (OutputStream out = body(connection, bytes.length)) {
            out.write(bytes);
          }
        };
    return Retries.whileBusy(() -> exchange(method, target, sender, receiver));
  }

  /** A call whose reply has no body. */
  void perform(String method, Target target, Object body) {
    send(method, target, body, HttpURLConnection::getResponseCode);
  }

  /** Always streamed: otherwise the JDK would silently send a call again that got no reply. */
  static OutputStream body(HttpURLConnection connection, long length) throws IOException {
    connection.setDoOutput(true);
    if (length < 0) {
      connection.setChunkedStreamingMode(64 * 1024);
    } else {
      connection.setFixedLengthStreamingMode(length);
    }
    return connection.getOutputStream();
  }

  static <T> Receiver<T> json(Class<T> type) {
    return connection -> RecordJson.readReply(new WholeBody(connection), type);
  }

  <T> T exchange(String method, Target target, Sender sender, Receiver<T> receiver) {
    try {
      HttpURLConnection connection = open(method, target);
      sender.send(connection);
      if (connection.getResponseCode() / 100 != 2) {
        throw refusal(connection);
      }
      return receiver.receive(connection);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private HttpURLConnection open(String method, Target target) throws IOException {
    URI uri = URI.create(endpoint.url() + target.text());
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
    if (trusted != null && connection instanceof HttpsURLConnection secure) {
      secure.setSSLSocketFactory(trusted);
    }
    connection.setRequestMethod(method);
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Accept", "*/*");
    if (endpoint.token().isPresent()) {
      connection.setRequestProperty("Authorization", "Bearer " + endpoint.token().get());
    }
    return connection;
  }

  private TidemarkException refusal(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    if (status == ErrorCode.UNAUTHORIZED.httpStatus()) {
      return unauthorized();
    }
    InputStream body = connection.getErrorStream();
    if (body != null && ProblemDocument.MEDIA_TYPE.equals(connection.getContentType())) {
      return RecordJson.readReply(body, ProblemDocument.class).problem().exception();
    }
    ErrorCode code = status >= 502 && status <= 504 ? ErrorCode.UNAVAILABLE : ErrorCode.INTERNAL;
    return code.because(
        endpoint + " answered with the HTTP status " + status + ".",
        "Check that this is a Tidemark node, and that it is running.");
  }

  private TidemarkException unauthorized() {
    return ErrorCode.UNAUTHORIZED.because(
        endpoint + (endpoint.token().isEmpty() ? " needs a token." : " does not know this token."),
        "Set TIDEMARK_TOKEN or --token, or on the node's machine name its data folder with --data.");
  }

  private TidemarkException failure(IOException e) {
    if (e instanceof HttpRetryException) {
      return unauthorized();
    } else if (e instanceof ConnectException || e instanceof UnknownHostException) {
      return ErrorCode.UNAVAILABLE.because(
          "No node answers at " + endpoint + ".",
          "Start one with \"tidemark serve\", or name another with --url or TIDEMARK_URL.",
          e);
    } else if (e instanceof SSLHandshakeException) {
      return ErrorCode.FORBIDDEN.because(
          "Could not agree on TLS with " + endpoint + ": " + e.getMessage(),
          "Give its authority's certificate with --ca-cert, and a host that its certificate names.",
          e);
    } else if (e instanceof JsonProcessingException) {
      return ErrorCode.INTERNAL.because(
          "The reply of " + endpoint + " was not understood.",
          "Check that it is a Tidemark node of this version.",
          e);
    }
    return ErrorCode.UNAVAILABLE.because(
        "The connection to " + endpoint + " failed: " + e.getMessage(),
        "Check that the node is running, and whether it serves http or https.",
        e);
  }
}
