package io.tidemark.server.http;

import java.util.List;
import java.util.Map;

/** Who may call a route. An admin token may call all. */
public enum Access {
  OPEN,
  ANY_TOKEN,
  READ,
  PUSH,
  PUSH_OR_READ,
  SUBSCRIBE,
  SUBSCRIBE_OR_READ,
  ADMIN;

  /** The scopes of which a caller needs one, for a route with these path variables. */
  List<String> scopes(Map<String, String> variables) {
    String source = variables.get("source");
    return switch (this) {
      case OPEN, ANY_TOKEN -> List.of();
      case READ -> List.of("read");
      case PUSH -> List.of("push:" + source);
      case PUSH_OR_READ -> List.of("push:" + source, "read");
      case SUBSCRIBE -> List.of(subscribe(variables));
      case SUBSCRIBE_OR_READ -> List.of(subscribe(variables), "read");
      case ADMIN -> List.of("admin");
    };
  }

  private static String subscribe(Map<String, String> variables) {
    return variables.containsKey("source")
        ? "subscribe:" + variables.get("source")
        : "subscribe-store:" + variables.get("store");
  }
}
