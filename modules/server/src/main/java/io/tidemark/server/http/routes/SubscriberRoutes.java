package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.HandoutHeaders;
import io.tidemark.cluster.api.Subscribers;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.model.catalog.Catalog;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.SubscriberStatus;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Call;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Patience;
import io.tidemark.server.http.Reply;
import io.tidemark.server.http.Route;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Serves the outside subscribers of a source's queue or a store's change log. */
record SubscriberRoutes(Tidemark tidemark) {
  private static final String JSON_LINES = "application/x-ndjson";
  private static final long LONGEST_LEASE_SECONDS = Duration.ofDays(1).toSeconds();

  List<Route> all() {
    return Stream.of(FeedPath.values()).flatMap(this::of).toList();
  }

  private Stream<Route> of(FeedPath feed) {
    Subscribers subscribers = tidemark.subscribers();
    String path = feed.path + "/subscribers/{name}";
    return Stream.of(
        Route.of(
                "PUT " + path,
                "subscribeTo" + feed.noun,
                Access.SUBSCRIBE,
                "Subscribe, with an init of its own or from now")
            .takes(Calls.Subscribe.class)
            .gives(SubscriberStatus.class)
            .on(Lane.SLOW)
            .answer(
                call ->
                    subscribers.subscribe(
                        call.feed(), name(call), call.body(Calls.Subscribe.class).init())),
        Route.of(
                "GET " + path,
                "show" + feed.noun + "Subscriber",
                Access.SUBSCRIBE_OR_READ,
                "A subscriber's position and lag")
            .gives(SubscriberStatus.class)
            .answer(call -> subscribers.subscriber(call.feed(), name(call))),
        Route.of("DELETE " + path, "unsubscribeFrom" + feed.noun, Access.SUBSCRIBE, "Unsubscribe")
            .perform(call -> subscribers.unsubscribe(call.feed(), name(call))),
        Route.of(
                "POST " + path + "/fetch",
                "fetchFrom" + feed.noun,
                Access.SUBSCRIBE,
                "Fetch the next package, or nothing if none comes in time")
            .waits()
            .query("lease", "integer", "Seconds until it comes again unconfirmed; 60 by default")
            .givesText(JSON_LINES)
            .givesHeaders(HandoutHeaders.NAMES)
            .givesNothing()
            .on(Lane.QUICK)
            .unaudited()
            .handle(call -> fetch(call, call.patience())),
        Route.of(
                "POST " + path + "/confirm/{request}/{package}",
                "confirmTo" + feed.noun,
                Access.SUBSCRIBE,
                "Confirm a package")
            .gives(SubscriberStatus.class)
            .unaudited()
            .answer(
                call ->
                    subscribers.confirm(
                        call.feed(),
                        name(call),
                        call.number("request").orElseThrow(),
                        call.number("package", Integer.MAX_VALUE).orElseThrow().intValue())),
        Route.of(
                "POST " + path + "/repeat",
                "repeatFrom" + feed.noun,
                Access.SUBSCRIBE,
                "Deliver the retained requests from a given one on again")
            .takes(Calls.Repeat.class)
            .gives(SubscriberStatus.class)
            .on(Lane.SLOW)
            .answer(this::repeat));
  }

  private Reply fetch(Call call, Patience patience) {
    Duration lease = Duration.ofSeconds(call.number("lease", LONGEST_LEASE_SECONDS).orElse(60L));
    return new Reply.Later(
        tidemark
            .subscribers()
            .fetch(call.feed(), name(call), patience.nextStep(), lease)
            .thenApplyAsync(
                fetched ->
                    fetched
                        .map(SubscriberRoutes::handOut)
                        .orElseGet(() -> patience.isSpent() ? Reply.NONE : fetch(call, patience))));
  }

  private static Reply handOut(Subscribers.Fetched fetched) {
    return new Reply.Streamed(
        Lane.PACKAGES, HandoutHeaders.write(fetched.handout()), JSON_LINES, fetched.rows());
  }

  private SubscriberStatus repeat(Call call) {
    Catalog catalog = tidemark.definitions().catalog();
    if (!call.caller().isAdmin()
        && catalog.fedBy(catalog.generation(call.feed())).stream()
            .anyMatch(store -> store.name().equals(name(call)))) {
      throw ErrorCode.FORBIDDEN.because(
          "\"" + name(call) + "\" is a store.", "Use an admin token to repeat requests to it.");
    }
    return tidemark
        .subscribers()
        .repeat(call.feed(), name(call), call.body(Calls.Repeat.class).from());
  }

  private static String name(Call call) {
    return call.variable("name");
  }
}
