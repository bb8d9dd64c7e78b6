package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.cluster.api.Sources;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Route;
import java.util.List;

/** Steers a source and its pointer. */
record SourceRoutes(Sources sources) {
  private static final String SOURCE = FeedPath.SOURCE.path;

  List<Route> all() {
    return List.of(
        Route.of("POST " + SOURCE + "/cancel", "cancelLoad", Access.ADMIN, "End the load under way")
            .gives(Replies.Cancelled.class)
            .answer(call -> new Replies.Cancelled(sources.cancel(call.source()))),
        Route.of("POST " + SOURCE + "/pause", "pauseSource", Access.ADMIN, "Pause a source")
            .perform(call -> sources.pause(call.source())),
        Route.of("POST " + SOURCE + "/resume", "resumeSource", Access.ADMIN, "Resume a source")
            .perform(call -> sources.resume(call.source())),
        Route.of("GET " + SOURCE + "/pointer", "showPointer", Access.READ, "The delta pointer")
            .gives(Replies.PointerValues.class)
            .answer(
                call -> new Replies.PointerValues(call.source(), sources.pointer(call.source()))),
        Route.of("PUT " + SOURCE + "/pointer", "setPointer", Access.ADMIN, "Move the pointer")
            .takes(Calls.SetPointer.class)
            .gives(Replies.PointerValues.class)
            .answer(
                call ->
                    new Replies.PointerValues(
                        call.source(),
                        sources.setPointer(
                            call.source(), call.body(Calls.SetPointer.class).value()))),
        Route.of(
                "DELETE " + SOURCE + "/pointer",
                "resetPointer",
                Access.ADMIN,
                "Forget the pointer, so that the next load is an init")
            .perform(call -> sources.resetPointer(call.source())));
  }
}
