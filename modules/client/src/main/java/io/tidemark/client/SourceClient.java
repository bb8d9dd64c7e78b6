package io.tidemark.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Loads, feeds and steers one source. */
public final class SourceClient {
  private static final long SMALL_BYTES = 64 * 1024;

  private final Transport transport;
  private final Target source;

  SourceClient(Transport transport, String name) {
    this.transport = transport;
    this.source = Target.of(FeedName.source(name));
  }

  /** Starts a load, and gives it once it is over or as it stands after {@code wait}. */
  public LoadReport startLoad(Calls.Load load, Duration wait) {
    return transport.send("POST", source.then("loads").waiting(wait), load, LoadReport.class);
  }

  /** Loads, and returns when that is over. A load that failed is a report, not an exception. */
  @CanIgnoreReturnValue
  public LoadReport load(Calls.Load load) {
    return load(load, FeedClient.LONG_POLL, report -> {});
  }

  /** Likewise, and tells {@code progress} how far it has come after each {@code interval}. */
  public LoadReport load(Calls.Load load, Duration interval, Consumer<LoadReport> progress) {
    LoadReport report = startLoad(load, interval);
    while (!report.isOver()) {
      progress.accept(report);
      Target target = source.then("loads", report.id().toString()).waiting(interval);
      report = transport.follow(target, LoadReport.class);
    }
    return report;
  }

  /**
   * Pushes a file of CSV or JSON Lines as one request. Its key makes it safe to send again, which
   * this does when a reply is lost.
   */
  @CanIgnoreReturnValue
  public PushReport push(Path file, String key) {
    long length = file.toFile().length();
    if (length > SMALL_BYTES) {
      checkToken();
    }
    Supplier<PushReport> attempt =
        () ->
            push(
                String.valueOf(file.getFileName()),
                Optional.of(key),
                connection -> {
                  try (InputStream in = Files.newInputStream(file)) {
                    copy(in, connection, length);
                  }
                });
    try {
      return attempt.get();
    } catch (TidemarkException e) {
      // Where no node listens at all, waiting would only put off the message.
      if (!e.problem().code().retriable() || e.getCause() instanceof ConnectException) {
        throw e;
      }
      return Retries.whileAway(attempt);
    }
  }

  /** Pushes what can be read only once, and so is sent only once. */
  @CanIgnoreReturnValue
  public PushReport push(InputStream body, String label, Optional<String> key) {
    checkToken();
    return push(label, key, connection -> copy(body, connection, -1));
  }

  // A node does not read a stranger's body, and the JDK hides the refusal of a body half sent.
  private void checkToken() {
    transport.get(Target.of("identity"), Replies.Identity.class);
  }

  private PushReport push(String label, Optional<String> key, Transport.Sender body) {
    if (!Endpoint.isPrintable(key.orElse(""))) {
      throw ErrorCode.INVALID.because(
          "The push's id has characters that a header cannot carry.", "Use printable ASCII.");
    }
    return transport.exchange(
        "POST",
        source.then("records").with("label", label),
        connection -> {
          connection.setRequestProperty("Content-Type", "application/octet-stream");
          key.ifPresent(text -> connection.setRequestProperty("Idempotency-Key", text));
          body.send(connection);
        },
        Transport.json(PushReport.class));
  }

  private static void copy(InputStream in, HttpURLConnection connection, long length)
      throws IOException {
    // Closing marks the body as complete, so a failure to read must not close it.
    OutputStream out = Transport.body(connection, length);
    try {
      in.transferTo(out);
    } catch (IOException | RuntimeException e) {
      connection.disconnect();
      throw e;
    }
    out.close();
  }

  /** False if no load was under way. */
  public boolean cancel() {
    return transport
        .send("POST", source.then("cancel"), Map.of(), Replies.Cancelled.class)
        .cancelled();
  }

  public Replies.PointerValues pointer() {
    return transport.get(source.then("pointer"), Replies.PointerValues.class);
  }

  public Replies.PointerValues setPointer(String value) {
    return transport.send(
        "PUT", source.then("pointer"), new Calls.SetPointer(value), Replies.PointerValues.class);
  }

  public void resetPointer() {
    transport.perform("DELETE", source.then("pointer"), Map.of());
  }
}
