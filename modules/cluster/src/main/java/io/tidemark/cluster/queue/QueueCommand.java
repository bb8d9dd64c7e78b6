package io.tidemark.cluster.queue;

import io.tidemark.cluster.wire.Message;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.queue.Slot;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.apache.pekko.actor.typed.ActorRef;

/** What a DeltaQueue can be told. Each is safe to send twice. */
public interface QueueCommand extends Message {
  /** The log has grown, or an opening was offered. */
  record Published() implements QueueCommand {}

  /** A large request is being written. It may never complete. */
  record Coming(Request request) implements QueueCommand {}

  /** The request that was coming is in the log now, or never will be. */
  record Over(UUID request) implements QueueCommand {}

  /**
   * A store says where it is, and asks what is {@link Due}.
   *
   * @param position empty while the store has nothing of this feed
   * @param opened the batch of the opening that it has just applied
   */
  record Take(UUID store, Optional<Long> position, Optional<UUID> opened, ActorRef<Reply> replyTo)
      implements QueueCommand {}

  /**
   * What a store may apply, in this order: the requests after {@code after} up to {@code through},
   * then the opening.
   *
   * @param waiting whether it can have nothing before the feed's stock has been read
   */
  record Due(long after, long through, Optional<Delivery> opening, boolean waiting, long head)
      implements Reply {
    public boolean isEmpty() {
      return after >= through && opening.isEmpty();
    }
  }

  /** An outside subscriber asks for a package. Answered with {@link Handed} within {@code hold}. */
  record Fetch(String subscriber, Duration hold, Duration lease, ActorRef<Reply> replyTo)
      implements QueueCommand {}

  record Handed(Optional<Parcel> parcel) implements Reply {}

  record Confirm(String subscriber, Slot slot, ActorRef<Reply> replyTo) implements QueueCommand {}

  /** Moves an outside subscriber back, so that the requests from {@code from} on come again. */
  record Repeat(String subscriber, long from, ActorRef<Reply> replyTo) implements QueueCommand {}
}
