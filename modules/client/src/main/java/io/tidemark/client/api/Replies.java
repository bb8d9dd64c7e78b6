package io.tidemark.client.api;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The small JSON replies that have no report of their own in the model. */
public final class Replies {
  private Replies() {}

  public record Health(String status) {}

  /** The token that made the call. */
  public record Identity(String name, List<String> scopes) {}

  /** {@code cancelled} is false if no load was under way. */
  public record Cancelled(boolean cancelled) {}

  /** {@code pointer} is empty before an init. */
  public record PointerValues(String source, Map<String, String> pointer) {}

  /** {@code text} is a configuration, or the SQL that was asked for. */
  public record Discovered(String text) {}

  public record RowCount(long rows) {}

  public record Token(String name, List<String> scopes, Instant created, String createdBy) {}

  /** The only reply that holds a token's secret. */
  public record NewToken(String name, List<String> scopes, String token) {}

  /**
   * A call that changed or triggered something.
   *
   * @param outcome {@code accepted}, or the code of the problem that it met
   */
  public record AuditEntry(
      long id,
      Instant at,
      String token,
      String address,
      String method,
      String path,
      String detail,
      String outcome) {}
}
