package io.tidemark.cluster.source;

import io.tidemark.cluster.source.SourceCommand.AcceptPush;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The pushes that wait for their commit, and then for the queue to have them. */
final class WaitingPushes {
  private static final int MOST = 2_000;
  private static final int MOST_IN_A_GROUP = 256;

  private static final Duration LONGEST_GATHERING = Duration.ofMillis(3);

  private final Identity source;
  private final Runnable whenGathered;
  private final Deque<AcceptPush> unchecked = new ArrayDeque<>();
  private final List<Runnable> answers = new ArrayList<>();

  private int expected;
  private long gatherUntil;

  /** {@code whenGathered} is run on any thread when a group has waited long enough. */
  WaitingPushes(Identity source, Runnable whenGathered) {
    this.source = source;
    this.whenGathered = whenGathered;
  }

  /** Lets the push wait its turn, or refuses it. */
  void add(AcceptPush push, boolean paused) {
    if (paused) {
      push.replyTo()
          .tell(
              new Reply.Refusal(
                  new Problem(
                      ErrorCode.REFUSED,
                      source + " is paused.",
                      "Run tidemark resume source " + source.feed().name() + ", and push again.")));
    } else if (unchecked.size() >= MOST) {
      push.replyTo()
          .tell(
              new Reply.Refusal(
                  new Problem(
                      ErrorCode.BUSY,
                      "Too many pushes to " + source + " are waiting.",
                      "Try again with the same idempotency key.")));
    } else {
      unchecked.add(push);
    }
  }

  boolean anyUnchecked() {
    return !unchecked.isEmpty();
  }

  /** Whether to wait a moment longer, for senders that have just been answered. */
  boolean isGathering() {
    return unchecked.size() < expected && System.nanoTime() - gatherUntil < 0;
  }

  List<AcceptPush> nextGroup() {
    return Stream.generate(unchecked::remove)
        .limit(Math.min(unchecked.size(), MOST_IN_A_GROUP))
        .toList();
  }

  void checked(PushGroup group) {
    answers.addAll(group.answers());
  }

  /** Answers the checked pushes. All that the source has committed must be in the queue. */
  void release() {
    if (answers.isEmpty()) {
      return;
    }
    // Those who are answered mostly send again at once. Without a wait they would split into two
    // groups that take turns, and pay for twice the commits. A lone sender never waits.
    expected = Math.min(answers.size() + unchecked.size(), MOST_IN_A_GROUP);
    if (expected > 1) {
      gatherUntil = System.nanoTime() + LONGEST_GATHERING.toNanos();
      // The actors' timers are too coarse.
      CompletableFuture.delayedExecutor(
              LONGEST_GATHERING.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
          .execute(whenGathered);
    }
    answers.forEach(Runnable::run);
    answers.clear();
  }
}
