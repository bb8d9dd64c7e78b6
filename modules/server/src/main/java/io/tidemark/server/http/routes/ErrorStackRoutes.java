package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.cluster.api.Stores;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.QuarantinedRow;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Call;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Route;
import java.util.List;

/** A store's quarantined rows. */
record ErrorStackRoutes(Stores stores) {
  private static final String ERRORS = FeedPath.STORE.path + "/errors";

  List<Route> all() {
    return List.of(
        Route.of("GET " + ERRORS, "listErrors", Access.READ, "The quarantined rows, oldest first")
            .query("after", "integer", "Give the rows with higher ids")
            .query("limit", "integer", "The most rows to give; 100 by default")
            .gives(QuarantinedRow[].class)
            .answer(
                call -> stores.errors(call.store(), call.number("after").orElse(0L), call.limit())),
        Route.of(
                "POST " + ERRORS + "/{id}/correct",
                "correctError",
                Access.ADMIN,
                "Set fields of a quarantined row")
            .takes(Calls.Correct.class)
            .gives(QuarantinedRow.class)
            .answer(
                call ->
                    stores.correct(
                        call.store(),
                        call.number("id").orElseThrow(),
                        call.body(Calls.Correct.class).fields())),
        Route.of(
                "POST " + ERRORS + "/replay",
                "replayErrors",
                Access.ADMIN,
                "Apply the quarantined rows that are now good")
            .gives(Replies.RowCount.class)
            .on(Lane.SLOW)
            .answer(call -> new Replies.RowCount(stores.replay(call.store()))),
        Route.of(
                "POST " + ERRORS + "/discard",
                "discardErrors",
                Access.ADMIN,
                "Remove quarantined rows for good")
            .takes(Calls.Discard.class)
            .gives(Replies.RowCount.class)
            .on(Lane.SLOW)
            .answer(this::discard));
  }

  private Replies.RowCount discard(Call call) {
    Calls.Discard discard = call.body(Calls.Discard.class);
    if (discard.ids().isEmpty() != discard.all()) {
      throw ErrorCode.INVALID.because(
          "It is not clear which rows to discard.", "Give either their ids or \"all\".");
    }
    return new Replies.RowCount(stores.discard(call.store(), discard.ids()));
  }
}
