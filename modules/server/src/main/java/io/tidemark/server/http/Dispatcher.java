package io.tidemark.server.http;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.tidemark.client.api.Calls;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.configuration.UrlSecrets;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.server.metrics.Metrics;
import io.tidemark.server.token.AuditLog;
import io.tidemark.server.token.Caller;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.AttributeKeys;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.RemoteAddress;
import org.apache.pekko.stream.Materializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each call through the gate and the audit record to its route's handler. */
record Dispatcher(
    List<Route> routes,
    Gate gate,
    Lanes lanes,
    AuditLog audit,
    Metrics metrics,
    Materializer materializer) {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  private record Match(Route route, Map<String, String> variables) {}

  CompletionStage<HttpResponse> dispatch(HttpRequest request) {
    long began = System.nanoTime();
    List<String> segments = ImmutableList.copyOf(request.getUri().pathSegments());
    Optional<Match> match = match(request.method().value(), segments);
    String operation = match.map(found -> found.route().operation).orElse("unknown");
    boolean open = match.filter(found -> found.route().access == Access.OPEN).isPresent();
    return CompletableFuture.completedFuture(request)
        .thenCompose(
            unused ->
                open
                    ? CompletableFuture.completedFuture(Optional.<Caller>empty())
                    : gate.identify(request).thenApply(Optional::of))
        .thenCompose(caller -> admitted(request, caller, match, segments))
        .exceptionally(failure -> Responses.of(problem(operation, failure)))
        .whenComplete(
            (response, failure) ->
                metrics.served(operation, response.status().intValue(), System.nanoTime() - began));
  }

  private Optional<Match> match(String method, List<String> segments) {
    for (Route route : routes) {
      Optional<Map<String, String>> variables =
          route.method.equals(method) ? route.match(segments) : Optional.empty();
      if (variables.isPresent()) {
        return Optional.of(new Match(route, variables.get()));
      }
    }
    return Optional.empty();
  }

  private CompletionStage<HttpResponse> admitted(
      HttpRequest request, Optional<Caller> caller, Optional<Match> match, List<String> segments) {
    RequestBody body = new RequestBody(request, materializer);
    CompletionStage<Reply> reply =
        match.isEmpty()
            ? CompletableFuture.completedFuture(unknown(request, segments))
            : body.arrived().thenCompose(unused -> run(request, caller, match.get(), body));
    // Also after a failure, since a caller that is still sending would not see the reply.
    return reply
        .handle((given, failure) -> body.discarded())
        .thenCompose(discarded -> discarded)
        .thenCompose(unused -> reply)
        .thenCompose(given -> Responses.of(given, lanes, materializer));
  }

  private CompletionStage<Reply> run(
      HttpRequest request, Optional<Caller> caller, Match match, RequestBody body) {
    Route route = match.route();
    caller.ifPresent(known -> Gate.authorize(request, known, route, match.variables()));
    Call call = new Call(request, match.variables(), caller, body, lanes);
    call.checkParameters(route);
    if (route.shortcut.isEmpty() || !body.isTiny()) {
      return onLane(request, route, call, body);
    }
    return route
        .shortcut
        .get()
        .take(call)
        .thenCompose(
            reply ->
                reply
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() -> onLane(request, route, call, body)));
  }

  private CompletableFuture<Reply> onLane(
      HttpRequest request, Route route, Call call, RequestBody body) {
    return lanes.run(
        body.isSmall() ? route.lane : Lane.UPLOAD,
        () -> {
          try {
            return route.audited ? audited(request, route, call) : route.handler.handle(call);
          } finally {
            body.finishReading();
          }
        });
  }

  private Reply audited(HttpRequest request, Route route, Call call) {
    String address =
        request
            .getAttribute(AttributeKeys.remoteAddress)
            .flatMap(RemoteAddress::getAddress)
            .map(InetAddress::getHostAddress)
            .orElse("");
    String detail = route.takes.json().map(type -> detail(call.body(type))).orElse("");
    long entry = audit.record(call.caller(), address, route.method, call.path(), detail);
    try {
      return route.handler.handle(call);
    } catch (RuntimeException e) {
      try {
        audit.failed(entry, Problem.of(e).code());
      } catch (TidemarkException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
  }

  // A configuration that is about to be refused may hold a password.
  private static String detail(Object body) {
    if (body instanceof Calls.Discover discover) {
      return RecordJson.write(
          Map.of("target", UrlSecrets.replace(discover.target(), secret -> "***")));
    }
    return RecordJson.write(
        body instanceof Calls.Apply apply
            ? new TreeMap<>(
                Map.of("file", apply.file(), "dryRun", apply.dryRun(), "rebuild", apply.rebuild()))
            : body);
  }

  private Reply unknown(HttpRequest request, List<String> segments) {
    String allowed =
        routes.stream()
            .filter(route -> route.match(segments).isPresent())
            .map(route -> route.method)
            .collect(joining(", "));
    String cause =
        "There is no " + request.method().value() + " " + request.getUri().getPathString() + ".";
    return allowed.isEmpty()
        ? Responses.problem(
            404,
            Map.of(),
            new Problem(ErrorCode.NOT_FOUND, cause, "/openapi.json lists all calls."))
        : Responses.problem(
            405,
            Map.of("Allow", allowed),
            new Problem(ErrorCode.INVALID, cause, "Use " + allowed + "."));
  }

  private static Problem problem(String operation, Throwable failure) {
    Problem problem = Problem.of(failure);
    if (problem.code() == ErrorCode.INTERNAL) {
      LOG.error("The call {} failed", operation, failure);
    }
    return problem;
  }
}
