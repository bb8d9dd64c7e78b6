package io.tidemark.cluster.source;

import io.tidemark.cluster.wire.Message;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.pointer.Pointer;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.LoadOptions;
import io.tidemark.model.request.Receipt;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.apache.pekko.actor.typed.ActorRef;

/** What a DataSource can be told. Each is safe to send twice. */
public interface SourceCommand extends Message {
  /** Keeps the actor running, and makes it look at its definition. */
  record Wake() implements SourceCommand {}

  record StartLoad(UUID load, LoadOptions options, ActorRef<Reply> replyTo)
      implements SourceCommand {}

  /** Answered with {@link Progress} when the load is over, or after {@code hold}. */
  record FollowLoad(UUID load, Duration hold, ActorRef<Reply> replyTo) implements SourceCommand {}

  record Progress(Load load, boolean over, long rowsRead) implements Reply {}

  /**
   * Answered with {@link Accepted}. The content's packages are durable already.
   *
   * @param assumedCatalog the version that it was read by. If that is past, the answer is {@link
   *     Outdated}.
   */
  record AcceptPush(
      UUID request,
      Content content,
      Optional<Receipt> receipt,
      String label,
      Instant began,
      Optional<Long> assumedCatalog,
      ActorRef<Reply> replyTo)
      implements SourceCommand {}

  record Accepted(long request, long rows, boolean repeated) implements Reply {}

  record Outdated() implements Reply {}

  record Cancel(ActorRef<Reply> replyTo) implements SourceCommand {}

  record Cancelled(boolean any) implements Reply {}

  record Pause(ActorRef<Reply> replyTo) implements SourceCommand {}

  record Resume(ActorRef<Reply> replyTo) implements SourceCommand {}

  /** Refused as busy if the pointer is no longer {@code expected} when no load is under way. */
  record SetPointer(Pointer expected, Pointer pointer, ActorRef<Reply> replyTo)
      implements SourceCommand {}

  record Describe(ActorRef<Reply> replyTo) implements SourceCommand {}

  record Description(
      Pointer pointer,
      long head,
      SourceStatus.State state,
      Health health,
      Optional<Instant> nextLoad,
      long rowsRead,
      String node)
      implements Reply {}
}
