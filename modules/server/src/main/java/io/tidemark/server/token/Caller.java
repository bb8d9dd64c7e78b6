package io.tidemark.server.token;

import io.tidemark.model.error.ErrorCode;
import java.util.List;
import java.util.regex.Pattern;

/** A token's name, and what it may do. */
public record Caller(String name, List<String> scopes) {
  private static final String ADMIN = "admin";
  private static final Pattern SCOPE =
      Pattern.compile("admin|read|(push|subscribe|subscribe-store):\\P{Cntrl}{1,200}");

  /** The holder of the token that the node was started with. */
  static final Caller OWNER = new Caller(ADMIN, List.of(ADMIN));

  public Caller {
    scopes = List.copyOf(scopes);
    if (scopes.isEmpty() || !scopes.stream().allMatch(SCOPE.asMatchPredicate())) {
      throw ErrorCode.INVALID.because(
          "A token cannot have the scopes " + scopes + ".",
          "Give one or more of admin, read, push:SOURCE, subscribe:SOURCE and"
              + " subscribe-store:STORE.");
    }
  }

  public boolean isAdmin() {
    return scopes.contains(ADMIN);
  }

  public boolean has(String scope) {
    return isAdmin() || scopes.contains(scope);
  }
}
