package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.extract.discover.Discovery;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Route;

/** Proposes a configuration for a database or for files that the node can reach. */
final class DiscoveryRoute {
  private DiscoveryRoute() {}

  static Route route() {
    return Route.of(
            "POST /v1/discoveries",
            "discover",
            Access.ADMIN,
            "Propose a configuration for a database or for files")
        .takes(Calls.Discover.class)
        .gives(Replies.Discovered.class)
        .on(Lane.SLOW)
        .answer(call -> discover(call.body(Calls.Discover.class)));
  }

  private static Replies.Discovered discover(Calls.Discover call) {
    FileFormat format =
        new FileFormat(call.separator(), call.decimal(), call.dateFormat(), call.encoding());
    return new Replies.Discovered(
        new Discovery(call.target(), call.pattern(), call.deletesDdl(), format).text());
  }
}
