package io.tidemark.cluster.wire;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;

/** Reaches the sharded actors of one kind, wherever they run. */
public final class Entities<C> {
  /** How long an actor may keep a question open before it must answer something. */
  public static final Duration LONGEST_HOLD = Duration.ofSeconds(2);

  private static final Duration ATTEMPT = Duration.ofSeconds(5);
  // Longer than a failover.
  private static final int ATTEMPTS = 6;

  private final ClusterSharding sharding;
  private final EntityTypeKey<C> type;

  public Entities(ActorSystem<?> system, Class<C> commands, String name) {
    sharding = ClusterSharding.get(system);
    type = EntityTypeKey.create(commands, name);
  }

  /** Lets this node host its share of them. */
  public void host(Function<Identity, Behavior<C>> behavior, Props props) {
    sharding.init(
        Entity.of(type, context -> behavior.apply(Identity.parse(context.getEntityId())))
            .withEntityProps(props));
  }

  /** At most once. */
  public void tell(Identity entity, C command) {
    sharding.entityRefFor(type, entity.entityId()).tell(command);
  }

  /** Asks again while no answer comes, so the command must be safe to repeat. */
  public <R extends Reply> CompletableFuture<R> askAsync(
      Identity entity, Class<R> reply, Function<ActorRef<Reply>, C> command) {
    return attempt(entity, command, ATTEMPTS)
        .thenApply(
            answer -> {
              if (answer instanceof Reply.Refusal refusal) {
                throw refusal.problem().exception();
              }
              return reply.cast(answer);
            });
  }

  @CanIgnoreReturnValue
  public <R extends Reply> R ask(
      Identity entity, Class<R> reply, Function<ActorRef<Reply>, C> command) {
    return Futures.await(askAsync(entity, reply, command));
  }

  private CompletableFuture<Reply> attempt(
      Identity entity, Function<ActorRef<Reply>, C> command, int attempts) {
    return sharding
        .entityRefFor(type, entity.entityId())
        .<Reply>ask(command::apply, ATTEMPT)
        .toCompletableFuture()
        .exceptionallyCompose(
            failure ->
                attempts > 1
                    ? attempt(entity, command, attempts - 1)
                    : CompletableFuture.failedFuture(
                        ErrorCode.UNAVAILABLE.because(
                            "No answer came from "
                                + entity
                                + ": its node or Tidemark's database is away.",
                            "Try again shortly. See tidemark cluster members.",
                            failure)));
  }
}
