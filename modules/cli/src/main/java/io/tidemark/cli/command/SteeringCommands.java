package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.api.Replies;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.SourceStatus;
import io.tidemark.model.report.Status;
import io.tidemark.model.report.StoreOutcome;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Stops sources and stores, and lets them go on. */
final class SteeringCommands {
  static final Argument SOURCE = Argument.positional("SOURCE", "The source's name.");
  private static final Argument SKIP =
      Argument.option(
              "--skip",
              "REQUEST",
              "For a store: leave out this undone request, or the one that it failed on.")
          .repeated();

  private SteeringCommands() {}

  static Command cancel() {
    return new Command(
        "cancel",
        "End a source's load and its query. Nothing of it is delivered.",
        List.of(SOURCE),
        List.of("cancel items"),
        invocation -> {
          String source = invocation.text(SOURCE);
          boolean cancelled = invocation.client().source(source).cancel();
          return invocation.say(
              new Replies.Cancelled(cancelled),
              source + (cancelled ? ": load cancelled" : ": no load was under way"));
        });
  }

  static Command pause() {
    return new Command(
        "pause",
        "Pause a source or a store. A bare name means the source, if there is one.",
        List.of(FeedChoice.FEED),
        List.of("pause items", "pause store items"),
        invocation -> {
          FeedName feed = FeedChoice.preferringSource(invocation);
          invocation.client().feed(feed).pause();
          return invocation.say(List.of(feed), feed + " is paused.");
        });
  }

  static Command resume() {
    return new Command(
        "resume",
        "Let a paused or failed source or store go on, and wait for the stores.",
        List.of(FeedChoice.FEED, SKIP),
        List.of("resume items", "resume store items --skip 7,8"),
        SteeringCommands::resume);
  }

  private static int resume(Invocation invocation) {
    List<Long> skip = invocation.numbers(SKIP);
    List<FeedName> feeds = FeedChoice.candidates(invocation);
    if (!skip.isEmpty()) {
      feeds = feeds.stream().filter(feed -> !feed.isSource()).toList();
      if (feeds.isEmpty()) {
        throw invocation.wrong("--skip is for stores.");
      }
    } else if (feeds.size() > 1) {
      feeds = stopped(invocation.client().status(), feeds.get(0).name());
    }
    List<FeedName> resumed = feeds;
    resumed.forEach(feed -> invocation.client().feed(feed).resume(skip));
    invocation.show(
        resumed, () -> resumed.forEach(feed -> invocation.terminal().print(feed + " goes on.")));
    if (resumed.isEmpty()) {
      invocation.terminal().tell("Neither the source nor the store is paused or failed.");
      return 0;
    }
    FeedName last = resumed.get(resumed.size() - 1);
    return last.isSource() ? 0 : Downstream.await(invocation, last);
  }

  private static List<FeedName> stopped(Status status, String name) {
    Set<SourceStatus.State> running = Set.of(SourceStatus.State.IDLE, SourceStatus.State.LOADING);
    Set<StoreOutcome.State> halted = Set.of(StoreOutcome.State.PAUSED, StoreOutcome.State.FAILED);
    return Stream.concat(
            status.sources().stream()
                .filter(source -> source.name().equals(name) && !running.contains(source.state()))
                .map(source -> FeedName.source(name)),
            status.stores().stream()
                .filter(store -> store.name().equals(name) && halted.contains(store.state()))
                .map(store -> FeedName.store(name)))
        .toList();
  }
}
