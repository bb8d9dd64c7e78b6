package io.tidemark.server.http.routes;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Call;
import io.tidemark.server.http.Route;
import io.tidemark.server.token.AuditLog;
import io.tidemark.server.token.Caller;
import io.tidemark.server.token.Tokens;
import java.util.List;

/** Tokens, and the record of what their holders did. */
record TokenRoutes(Tokens tokens, AuditLog audit) {
  List<Route> all() {
    return List.of(
        Route.of("GET /v1/identity", "identity", Access.ANY_TOKEN, "The token that is calling")
            .gives(Replies.Identity.class)
            .answer(call -> new Replies.Identity(call.caller().name(), call.caller().scopes())),
        Route.of("GET /v1/tokens", "listTokens", Access.ADMIN, "The tokens, without secrets")
            .gives(Replies.Token[].class)
            .answer(call -> tokens.list()),
        Route.of("POST /v1/tokens", "createToken", Access.ADMIN, "Make a token, shown only once")
            .takes(Calls.CreateToken.class)
            .gives(Replies.NewToken.class)
            .answer(this::create),
        Route.of("DELETE /v1/tokens/{name}", "revokeToken", Access.ADMIN, "Revoke a token")
            .perform(call -> tokens.revoke(call.variable("name"))),
        Route.of(
                "GET /v1/audit",
                "audit",
                Access.ADMIN,
                "Who changed or triggered what, newest first")
            .query("before", "integer", "Give the entries with lower ids")
            .query("limit", "integer", "The most entries to give; 100 by default")
            .gives(Replies.AuditEntry[].class)
            .answer(
                call -> audit.entries(call.number("before").orElse(Long.MAX_VALUE), call.limit())));
  }

  private Replies.NewToken create(Call call) {
    Calls.CreateToken wanted = call.body(Calls.CreateToken.class);
    return tokens.create(new Caller(wanted.name(), wanted.scopes()), call.caller());
  }
}
