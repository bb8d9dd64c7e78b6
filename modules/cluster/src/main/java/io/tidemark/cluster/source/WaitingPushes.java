package io.tidemark.cluster.source;

import io.tidemark.cluster.source.SourceCommand.AcceptPush;
import io.tidemark.cluster.wire.Identity;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The pushes that wait for their commit, and then for the queue to have them. */
final class WaitingPushes {
  private static final int MOST = 2_000;
  private static final int MOST_IN_A_GROUP = 256;

  private final Identity source;
  private final Deque<AcceptPush> unchecked = new ArrayDeque<>();
  private final List<Runnable> answers = new ArrayList<>();

  WaitingPushes(Identity source) {
    this.source = source;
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
    answers.forEach(Runnable::run);
    answers.clear();
  }
}
