package io.tidemark.cluster.source;

import io.tidemark.cluster.node.Services;
import io.tidemark.extract.Cancellation;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Runs one attempt at one request, tells its DataSource the outcome, and stops. */
final class ExtractionWorker {
  /** Ends the attempt and its query. The outcome is still told. */
  record Abort() {}

  private ExtractionWorker() {}

  static Behavior<Abort> create(
      Attempt attempt, Services services, ActorRef<SourceCommand> source) {
    return Behaviors.setup(
        context -> {
          Cancellation cancellation = new Cancellation();
          // Cancelling a query opens a connection, which may block.
          Runnable cancel = () -> services.threads().bookkeeping().execute(cancellation::cancel);
          services
              .threads()
              .reading()
              .execute(() -> source.tell(attempt.run(services, cancellation)));
          return Behaviors.receive(Abort.class)
              .onMessage(
                  Abort.class,
                  abort -> {
                    cancel.run();
                    return Behaviors.same();
                  })
              .onSignal(
                  PostStop.class,
                  stopped -> {
                    cancel.run();
                    return Behaviors.same();
                  })
              .build();
        });
  }
}
