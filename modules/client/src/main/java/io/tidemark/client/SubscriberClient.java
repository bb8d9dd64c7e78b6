package io.tidemark.client;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.HandoutHeaders;
import io.tidemark.model.report.Handout;
import io.tidemark.model.report.SubscriberStatus;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** One outside subscriber of a source's queue or a store's change log. */
public final class SubscriberClient {
  /** Takes a package's images, which come as JSON Lines. */
  public interface PackageReader {
    void read(Handout handout, InputStream lines) throws IOException;
  }

  private final Transport transport;
  private final Target subscriber;

  SubscriberClient(Transport transport, Target subscriber) {
    this.transport = transport;
    this.subscriber = subscriber;
  }

  /** With an init of its own, or else from now. Subscribing again changes nothing. */
  @CanIgnoreReturnValue
  public SubscriberStatus subscribe(boolean init) {
    return transport.send("PUT", subscriber, new Calls.Subscribe(init), SubscriberStatus.class);
  }

  public SubscriberStatus status() {
    return transport.get(subscriber, SubscriberStatus.class);
  }

  /**
   * Gives the next package to {@code reader}, if one comes within {@code wait}. It comes again
   * unless it is confirmed within {@code lease}.
   */
  public Optional<Handout> fetch(Duration wait, Duration lease, PackageReader reader) {
    Transport.Receiver<Optional<Handout>> receiver =
        connection -> {
          if (connection.getResponseCode() == HttpURLConnection.HTTP_NO_CONTENT) {
            return Optional.empty();
          }
          Handout handout =
              HandoutHeaders.read(name -> Optional.ofNullable(connection.getHeaderField(name)));
          try (InputStream lines = new WholeBody(connection)) {
            reader.read(handout, lines);
          }
          return Optional.of(handout);
        };
    Target target = subscriber.then("fetch").waiting(wait).with("lease", lease.toSeconds());
    return transport.send("POST", target, Map.of(), receiver);
  }

  @CanIgnoreReturnValue
  public SubscriberStatus confirm(Handout handout) {
    Target target =
        subscriber.then(
            "confirm", Long.toString(handout.request()), Integer.toString(handout.packageNumber()));
    return transport.send("POST", target, Map.of(), SubscriberStatus.class);
  }

  /** Delivers the retained requests from {@code from} on again. The subscriber may be a store. */
  @CanIgnoreReturnValue
  public SubscriberStatus repeat(long from) {
    return transport.send(
        "POST", subscriber.then("repeat"), new Calls.Repeat(from), SubscriberStatus.class);
  }

  public void unsubscribe() {
    transport.perform("DELETE", subscriber, Map.of());
  }
}
