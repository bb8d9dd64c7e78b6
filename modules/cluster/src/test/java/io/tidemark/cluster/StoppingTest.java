package io.tidemark.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StoppingTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void nodeEndsAndGivesUpItsRowThoughAnActorNeverStops() {
    Rig rig = new Rig();
    CompletableFuture<Void> stuck = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    rig.node()
        .system()
        .systemActorOf(
            Behaviors.setup(
                context -> {
                  stuck.complete(null);
                  released.join();
                  return Behaviors.empty();
                }),
            "stuck",
            DispatcherSelector.blocking());
    stuck.join();

    rig.close();

    assertThat(rig.node().system().getWhenTerminated().toCompletableFuture()).isNotDone();
    assertThat(rig.node().terminated()).isCompletedWithValue(true);
    assertThat(rig.own.rows("SELECT uid FROM tidemark.node")).isEmpty();
    released.complete(null);
  }
}
