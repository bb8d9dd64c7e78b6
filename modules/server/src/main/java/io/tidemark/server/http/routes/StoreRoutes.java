package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Verification;
import io.tidemark.cluster.api.Stores;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.RowQuery;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Call;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Patience;
import io.tidemark.server.http.Reply;
import io.tidemark.server.http.Route;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;

/** Reads, steers and verifies a store. */
record StoreRoutes(Stores stores, Verifications verifications) {
  private static final String STORE = FeedPath.STORE.path;

  List<Route> all() {
    return List.of(
        rows("/rows", "showRows", "A store's rows, in key order", false),
        rows("/change-log", "showChangeLog", "A store's change log, in its own order", true),
        Route.of("POST " + STORE + "/pause", "pauseStore", Access.ADMIN, "Pause a store")
            .perform(call -> stores.pause(call.store())),
        Route.of(
                "POST " + STORE + "/resume",
                "resumeStore",
                Access.ADMIN,
                "Let a paused or failed store go on")
            .takes(Calls.Resume.class)
            .on(Lane.SLOW)
            .perform(call -> stores.resume(call.store(), call.body(Calls.Resume.class).skip())),
        Route.of(
                "POST " + STORE + "/rollback",
                "rollBack",
                Access.ADMIN,
                "Undo the requests after a given one, and pause the store")
            .takes(Calls.Rollback.class)
            .gives(RequestReport.class)
            .on(Lane.SLOW)
            .answer(call -> stores.rollback(call.store(), call.body(Calls.Rollback.class).to())),
        Route.of(
                "POST " + STORE + "/verifications",
                "startVerification",
                Access.ADMIN,
                "Start to compare a store with its feeds, and to mend it if asked")
            .takes(Calls.Verify.class)
            .waits()
            .gives(Verification.class)
            .gives(202, Verification.class)
            .givesHeaders(List.of("Location"))
            .handle(this::verify),
        Route.of(
                "GET " + STORE + "/verifications/{id}",
                "followVerification",
                Access.READ,
                "Follow a verification")
            .waits()
            .gives(Verification.class)
            .gives(202, Verification.class)
            .handle(call -> follow(call.store(), call.id(), call.path(), call.patience())));
  }

  private Reply verify(Call call) {
    Patience patience = call.patience();
    UUID id = verifications.start(call.store(), call.body(Calls.Verify.class).repair());
    return follow(call.store(), id, call.path() + "/" + id, patience);
  }

  private Reply follow(String store, UUID id, String path, Patience patience) {
    Verification verification =
        patience.await(step -> verifications.follow(store, id, step), Verification::isOver);
    return Reply.progress(verification.isOver(), path, verification);
  }

  private Route rows(String path, String operation, String summary, boolean changeLog) {
    return Route.of("GET " + STORE + path, operation, Access.READ, summary)
        .query("format", "string", "json (the default) or csv")
        .query("select", "array", "FIELD=VALUE or FIELD=LOW..HIGH; OR within a field")
        .query("offset", "integer", "Rows to leave out at the start")
        .query("limit", "integer", "The most rows to give; all by default")
        .query("raw", "boolean", "Leave text that a spreadsheet would run as a formula unguarded")
        .givesText("application/json", "text/csv")
        .handle(call -> show(call, changeLog));
  }

  private Reply show(Call call, boolean changeLog) {
    boolean csv = call.choice("format", "json", "csv").equals(Optional.of("csv"));
    RowQuery query =
        new RowQuery(
            changeLog,
            Selections.parse(call.parameters("select")),
            call.number("offset").orElse(0L),
            call.number("limit").map(OptionalLong::of).orElse(OptionalLong.empty()),
            csv ? RowQuery.Format.CSV : RowQuery.Format.JSON,
            call.flag("raw"));
    return new Reply.Streamed(
        Lane.EXPORT,
        Map.of(),
        csv ? "text/csv; charset=UTF-8" : "application/json",
        out -> stores.show(call.store(), query, out));
  }
}
