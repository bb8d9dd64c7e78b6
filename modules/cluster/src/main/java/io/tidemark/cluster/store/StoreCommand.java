package io.tidemark.cluster.store;

import io.tidemark.cluster.wire.Message;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.report.StoreOutcome;
import io.tidemark.model.report.VerifyReport;
import io.tidemark.model.request.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.pekko.actor.typed.ActorRef;

/** What an Ods can be told. Each is safe to send twice. */
public interface StoreCommand extends Message {
  /** Keeps the actor running, and lets it do what is due by the clock. */
  record Tick() implements StoreCommand {}

  /** A feed has something new. Empty if the store should look at everything. */
  record Wake(Optional<UUID> feed) implements StoreCommand {}

  /**
   * Answered with {@link Standing} once all that the feeds held when {@code id} was first heard of
   * is applied, or after {@code hold}.
   *
   * @param feeds empty for all
   */
  record CatchUp(UUID id, Set<UUID> feeds, Duration hold, ActorRef<Reply> replyTo)
      implements StoreCommand {}

  /** A feed is writing a large request, on which an idle store may start. */
  record Coming(UUID feed, Request request) implements StoreCommand {}

  /** The request that was coming is in its feed's log now, or never will be. */
  record Over(UUID request) implements StoreCommand {}

  record Describe(ActorRef<Reply> replyTo) implements StoreCommand {}

  record Standing(StoreOutcome outcome, String node) implements Reply {}

  /**
   * Answered with {@link Verified} when the comparison {@code id} is done, or after {@code hold}.
   */
  record Verify(UUID id, Duration hold, ActorRef<Reply> replyTo) implements StoreCommand {}

  record Verified(Optional<VerifyReport> report) implements Reply {}
}
