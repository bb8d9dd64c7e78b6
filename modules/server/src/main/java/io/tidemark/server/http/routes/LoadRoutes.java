package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.cluster.api.Push;
import io.tidemark.cluster.api.Tidemark;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.UpdateMode;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Call;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Patience;
import io.tidemark.server.http.Reply;
import io.tidemark.server.http.Route;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** Brings data in, by loads and pushes, and follows it into the stores. */
record LoadRoutes(Tidemark tidemark) {
  List<Route> all() {
    return List.of(
        Route.of(
                "POST /v1/sources/{source}/records",
                "push",
                Access.PUSH,
                "Push CSV or JSON Lines as one request, which is durable when the reply comes")
            .header("Idempotency-Key", "The same key again is acknowledged and not applied again")
            .query("label", "string", "What messages call the body, such as its file's name")
            .takesText("text/csv", "application/x-ndjson")
            .gives(PushReport.class)
            .on(Lane.PUSH)
            .unaudited()
            .shortcut(this::pushAtOnce)
            .answer(call -> tidemark.sources().push(push(call))),
        Route.of("POST /v1/sources/{source}/loads", "startLoad", Access.ADMIN, "Start a load")
            .takes(Calls.Load.class)
            .waits()
            .gives(LoadReport.class)
            .gives(202, LoadReport.class)
            .givesHeaders(List.of("Location"))
            .handle(this::start),
        Route.of("GET /v1/sources/{source}/loads/{id}", "followLoad", Access.READ, "Follow a load")
            .waits()
            .gives(LoadReport.class)
            .gives(202, LoadReport.class)
            .handle(call -> progress(call.path(), follow(call, call.id(), call.patience()))),
        downstream(FeedPath.SOURCE, Access.PUSH_OR_READ),
        downstream(FeedPath.STORE, Access.READ));
  }

  private CompletionStage<Optional<Reply>> pushAtOnce(Call call) {
    return tidemark.sources().pushAtOnce(push(call)).thenApply(taken -> taken.map(Reply::json));
  }

  private static Push push(Call call) {
    String label = call.parameters("label").stream().findFirst().orElse("body");
    return new Push(call.source(), call.stream(), label, call.header("Idempotency-Key"));
  }

  private Reply start(Call call) {
    Calls.Load load = call.body(Calls.Load.class);
    if (load.force() && load.skip()) {
      throw ErrorCode.INVALID.because("A load cannot both force and skip files.", "Choose one.");
    }
    LoadOptions options =
        new LoadOptions(
            load.mode().orElse(UpdateMode.AUTO),
            Selections.parse(load.select()),
            load.asOf(),
            load.force(),
            load.skip());
    Patience patience = call.patience();
    UUID id = tidemark.sources().startLoad(call.source(), options);
    LoadReport report =
        new LoadReport(
            id,
            call.source(),
            LoadReport.State.EXTRACTING,
            0,
            List.of(),
            List.of(),
            Optional.empty());
    try {
      report = patience.isSpent() ? report : follow(call, id, patience);
    } catch (TidemarkException e) {
      // The load goes on, and a caller that was told to try again would start another.
      if (!e.problem().code().retriable()) {
        throw e;
      }
    }
    return progress(call.path() + "/" + id, report);
  }

  private LoadReport follow(Call call, UUID id, Patience patience) {
    return patience.await(
        step -> tidemark.sources().followLoad(call.source(), id, step), LoadReport::isOver);
  }

  private static Reply progress(String path, LoadReport report) {
    return Reply.progress(report.isOver(), path, report);
  }

  private Route downstream(FeedPath feed, Access access) {
    return Route.of(
            "GET " + feed.path + "/downstream",
            "await" + feed.noun + "Downstream",
            access,
            "Wait until the stores downstream have applied what is queued")
        .waits()
        .gives(StoreOutcome[].class)
        // In one step: each new wait would also wait for what was queued since the last.
        .answer(call -> tidemark.stores().awaitDownstream(call.feed(), call.patience().left()));
  }
}
