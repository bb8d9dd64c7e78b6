package io.tidemark.server.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.cluster.api.Overview;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.Status;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Reply;
import io.tidemark.server.http.Route;
import io.tidemark.server.metrics.Metrics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What is going on, for people and for Prometheus. */
record OverviewRoutes(Overview overview, DatabaseAddress database, Metrics metrics) {
  private static final Logger LOG = LoggerFactory.getLogger(OverviewRoutes.class);

  List<Route> all() {
    return List.of(
        Route.of("GET /v1/status", "status", Access.READ, "Every source, store and node")
            .gives(Status.class)
            .answer(call -> overview.status()),
        requests(FeedPath.SOURCE),
        requests(FeedPath.STORE),
        Route.of("GET /v1/db-url", "databaseAddress", Access.ADMIN, "How to reach the stores")
            .gives(DatabaseAddress.class)
            .answer(call -> database),
        Route.of("GET /metrics", "metrics", Access.READ, "Metrics for Prometheus")
            .givesText("text/plain")
            .handle(
                call ->
                    new Reply.Whole(
                        200,
                        Map.of(),
                        "text/plain; version=0.0.4; charset=UTF-8",
                        metrics.scrape(status()).getBytes(UTF_8))));
  }

  private Route requests(FeedPath feed) {
    return Route.of(
            "GET " + feed.path + "/requests",
            "list" + feed.noun + "Requests",
            Access.READ,
            "The retained requests, newest first")
        .query("before", "integer", "Give the requests with lower numbers")
        .query("limit", "integer", "The most requests to give; 100 by default")
        .gives(RequestReport[].class)
        .answer(
            call ->
                overview.requests(
                    call.feed(), call.number("before").orElse(Long.MAX_VALUE), call.limit()));
  }

  private Optional<Status> status() {
    try {
      return Optional.of(overview.status());
    } catch (TidemarkException e) {
      LOG.warn("The metrics lack the status. {}", e.problem().cause());
      return Optional.empty();
    }
  }
}
