package io.tidemark.server.http;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.server.console.Console;
import io.tidemark.server.http.routes.Routes;
import io.tidemark.server.metrics.Metrics;
import io.tidemark.server.token.AuditLog;
import io.tidemark.server.token.Tokens;
import io.tidemark.storage.database.Database;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.http.javadsl.ConnectionContext;
import org.apache.pekko.http.javadsl.Http;
import org.apache.pekko.http.javadsl.ServerBinding;
import org.apache.pekko.http.javadsl.ServerBuilder;
import org.apache.pekko.stream.Materializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A node's HTTP listener. */
public final class HttpApi implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HttpApi.class);
  private static final Duration DRAIN = Duration.ofSeconds(10);

  private final ServerBinding binding;
  private final Lanes lanes;
  private final AtomicBoolean closed = new AtomicBoolean();

  private HttpApi(ServerBinding binding, Lanes lanes) {
    this.binding = binding;
    this.lanes = lanes;
  }

  /** Listens on return. The system's configuration must include {@code tidemark-http.conf}. */
  public static HttpApi start(
      ActorSystem<?> system,
      Tidemark tidemark,
      Database own,
      HttpSettings settings,
      Metrics metrics) {
    Lanes lanes = new Lanes();
    Tokens tokens = new Tokens(own, settings.adminToken());
    AuditLog audit = new AuditLog(own);
    List<Route> routes =
        described(new Routes(tidemark, own, settings, tokens, audit, metrics, lanes).all());
    Dispatcher dispatcher =
        new Dispatcher(
            routes,
            new Gate(tokens, lanes),
            lanes,
            audit,
            metrics,
            Materializer.matFromSystem(system));
    ServerBuilder server = Http.get(system).newServerAt(settings.host(), settings.port());
    if (settings.tls().isPresent()) {
      server = server.enableHttps(ConnectionContext.httpsServer(settings.tls().get().context()));
    }
    try {
      return new HttpApi(server.bind(dispatcher::dispatch).toCompletableFuture().join(), lanes);
    } catch (CompletionException e) {
      throw ErrorCode.INVALID.because(
          "Could not listen on " + settings + ": " + Throwables.getRootCause(e).getMessage(),
          "Stop what uses that port, or choose another with --http HOST:PORT.",
          e);
    }
  }

  private static List<Route> described(List<Route> others) {
    List<Route> routes = new ArrayList<>(others);
    Supplier<Reply> document = Suppliers.memoize(() -> Reply.json(OpenApi.describe(routes)));
    routes.add(
        Route.of("GET /openapi.json", "describeApi", Access.ANY_TOKEN, "This description")
            .givesText("application/json")
            .handle(call -> document.get()));
    // The console's files are served beside the API, and are no part of its description.
    return Stream.concat(routes.stream(), Console.routes().stream()).toList();
  }

  public int port() {
    return binding.localAddress().getPort();
  }

  /** Waits for nothing, since the listener has ended with its actor system. */
  public void abandon() {
    closed.set(true);
    lanes.close();
  }

  /** Takes no more calls, and gives those under way some seconds to finish. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    lanes.drain();
    try {
      binding
          .terminate(DRAIN)
          .toCompletableFuture()
          .orTimeout(DRAIN.toSeconds() + 2, TimeUnit.SECONDS)
          .join();
    } catch (CompletionException e) {
      LOG.warn("Some HTTP calls were cut off: {}", Throwables.getRootCause(e).toString());
    } finally {
      lanes.close();
    }
  }
}
