package io.tidemark.cluster.catalog;

import io.tidemark.cluster.wire.Message;
import io.tidemark.cluster.wire.Reply;
import io.tidemark.extract.file.Folder;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Futures;
import io.tidemark.model.error.TidemarkException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.receptionist.Receptionist;
import org.apache.pekko.actor.typed.receptionist.ServiceKey;

/** Checks that all nodes see the same files, since a source may run on any of them. */
public final class SharedFolders {
  private static final ServiceKey<Look> LOOKERS = ServiceKey.create(Look.class, "folders");
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  // A file may arrive between two nodes' looks.
  private static final int TRIES = 3;

  record Look(Origin.FileSet source, ActorRef<Reply> replyTo) implements Message {}

  record Seen(Optional<String> listing) implements Reply {}

  private final ActorSystem<?> system;

  public SharedFolders(ActorSystem<?> system, Executor threads) {
    this.system = system;
    Behavior<Look> looker =
        Behaviors.receiveMessage(
            look -> {
              threads.execute(() -> look.replyTo().tell(look(look.source())));
              return Behaviors.same();
            });
    system
        .receptionist()
        .tell(
            Receptionist.register(LOOKERS, system.systemActorOf(looker, "folders", Props.empty())));
  }

  void check(Origin.FileSet source) {
    Set<ActorRef<Look>> nodes =
        AskPattern.<Receptionist.Command, Receptionist.Listing>ask(
                system.receptionist(),
                replyTo -> Receptionist.find(LOOKERS, replyTo),
                PATIENCE,
                system.scheduler())
            .toCompletableFuture()
            .join()
            .getServiceInstances(LOOKERS);
    if (nodes.size() > 1 && IntStream.range(0, TRIES).noneMatch(attempt -> agree(nodes, source))) {
      throw ErrorCode.INVALID.because(
          "the nodes do not all see the same files.",
          "Put the folder on storage that every node mounts at the same path.");
    }
  }

  private boolean agree(Set<ActorRef<Look>> nodes, Origin.FileSet source) {
    List<CompletableFuture<Reply>> answers =
        nodes.stream()
            .map(
                node ->
                    AskPattern.<Look, Reply>ask(
                            node,
                            replyTo -> new Look(source, replyTo),
                            PATIENCE,
                            system.scheduler())
                        .toCompletableFuture()
                        .exceptionally(
                            silence -> {
                              throw ErrorCode.UNAVAILABLE.because(
                                  "a node did not say which files it sees.",
                                  "See tidemark cluster members, and try again.",
                                  silence);
                            }))
            .toList();
    return answers.stream().map(Futures::await).distinct().count() == 1;
  }

  private static Reply look(Origin.FileSet source) {
    try {
      return new Seen(new Folder(source).view());
    } catch (TidemarkException e) {
      return new Reply.Refusal(e.problem());
    }
  }
}
