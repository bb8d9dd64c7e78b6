package io.tidemark.cluster.source;

import io.tidemark.cluster.source.SourceCommand.FollowLoad;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/** The callers that wait to hear how a load is getting on. */
final class Followers {
  record HoldOver(FollowLoad follower) implements SourceCommand {}

  private final TimerScheduler<SourceCommand> timers;
  private final Set<FollowLoad> waiting = new HashSet<>();

  Followers(TimerScheduler<SourceCommand> timers) {
    this.timers = timers;
  }

  void add(FollowLoad follower) {
    waiting.add(follower);
    timers.startSingleTimer(follower, new HoldOver(follower), follower.hold());
  }

  /** Answers those whose load is over. */
  void release(Loads loads, long published) {
    List.copyOf(waiting).stream()
        .filter(follower -> loads.isOver(follower.load(), published))
        .forEach(follower -> answer(follower, loads, published, 0));
  }

  void answer(FollowLoad follower, Loads loads, long published, long rowsRead) {
    waiting.remove(follower);
    timers.cancel(follower);
    loads
        .find(follower.load())
        .ifPresent(
            load ->
                follower
                    .replyTo()
                    .tell(
                        new SourceCommand.Progress(
                            load, loads.isOver(load.id(), published), rowsRead)));
  }
}
