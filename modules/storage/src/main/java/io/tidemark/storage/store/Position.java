package io.tidemark.storage.store;

import io.tidemark.model.request.Request;
import java.util.UUID;

/**
 * The last request of a feed that a store has taken.
 *
 * @param request its id, or {@link #UNKNOWN} where the store was set back to before a request
 */
public record Position(long number, UUID request) {
  public static final UUID UNKNOWN = new UUID(0, 0);

  /** Whether the feed's request of this number is another one than the store has taken. */
  public boolean contradicts(Request logged) {
    return !request.equals(UNKNOWN) && !request.equals(logged.id());
  }

  static Position before(long number) {
    return new Position(number - 1, UNKNOWN);
  }
}
