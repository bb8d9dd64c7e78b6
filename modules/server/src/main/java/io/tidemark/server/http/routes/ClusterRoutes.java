package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.cluster.api.Membership;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.report.Member;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Lane;
import io.tidemark.server.http.Lanes;
import io.tidemark.server.http.Route;
import java.util.List;

/** This node's health, and the cluster's members. */
record ClusterRoutes(Membership membership, Lanes lanes) {
  List<Route> all() {
    return List.of(
        Route.of("GET /health/live", "live", Access.OPEN, "Whether the process answers")
            .gives(Replies.Health.class)
            .on(Lane.LIVENESS)
            .answer(call -> new Replies.Health("live")),
        Route.of(
                "GET /health/ready",
                "ready",
                Access.OPEN,
                "Whether the node is in service and reaches its database")
            .gives(Replies.Health.class)
            .on(Lane.READINESS)
            .answer(call -> ready()),
        Route.of("GET /v1/cluster/members", "listMembers", Access.READ, "The cluster's nodes")
            .gives(Member[].class)
            .answer(call -> membership.members()),
        Route.of(
                "POST /v1/cluster/leave",
                "leaveCluster",
                Access.ADMIN,
                "Ask a node to hand over its work and exit")
            .takes(Calls.NodeAddress.class)
            .perform(call -> membership.leave(call.body(Calls.NodeAddress.class).address())),
        Route.of("POST /v1/cluster/down", "downNode", Access.ADMIN, "Declare a node dead")
            .takes(Calls.NodeAddress.class)
            .perform(call -> membership.down(call.body(Calls.NodeAddress.class).address())));
  }

  private Replies.Health ready() {
    if (lanes.draining() || !membership.ready()) {
      throw ErrorCode.UNAVAILABLE.because(
          "This node is starting, stopping or cut off from its database.",
          "Try again shortly, or on another node.");
    }
    return new Replies.Health("ready");
  }
}
