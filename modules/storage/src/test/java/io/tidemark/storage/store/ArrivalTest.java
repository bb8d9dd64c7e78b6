package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.request.Request;
import io.tidemark.storage.activation.Arrival;
import io.tidemark.storage.queue.RequestLog;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** A store that works on a request while its feed still writes it. */
class ArrivalTest extends WarehouseCase {
  private final UUID feed = UUID.randomUUID();
  private final RequestLog log = new RequestLog(w.databases.own(), feed);

  @Test
  void storeThatHasDoneMuchSitsOutAStallOfItsFeed() {
    w.packageBytes = 1;
    Request request = request(UUID.randomUUID());
    Arrival arrival = new Arrival(request, () -> true, log, w.packages);
    for (int number = 0; number < request.content().batch().packages(); number++) {
      assertThat(arrival.part(number)).isPresent();
    }
    CompletableFuture.delayedExecutor(3, TimeUnit.SECONDS).execute(() -> complete(request));

    assertThat(arrival.completed()).isEqualTo(request);
  }

  @Test
  void storeThatHasDoneLittleLetsGoOfAFeedThatStalls() {
    Arrival arrival = new Arrival(request(UUID.randomUUID()), () -> true, log, w.packages);

    assertThatThrownBy(arrival::completed).hasMessageContaining("too slowly");
  }

  @Test
  void anotherAttemptAtTheSameNumberIsNotTakenForTheAnnouncedOne() {
    Arrival arrival = new Arrival(request(UUID.randomUUID()), () -> true, log, w.packages);
    complete(request(UUID.randomUUID()));

    assertThatThrownBy(arrival::completed).hasMessageContaining("turned out otherwise");
  }

  @Test
  void requestThatIsOverIsGivenUpAtOnceUnlessItIsInTheLog() {
    Request request = request(UUID.randomUUID());
    assertThatThrownBy(() -> new Arrival(request, () -> false, log, w.packages).part(0))
        .hasMessageContaining("turned out otherwise");
    complete(request);
    assertThat(new Arrival(request, () -> false, log, w.packages).part(0)).isPresent();
  }

  private Request request(UUID id) {
    w.apply(ITEMS, STORE);
    return new Request(
        id,
        1,
        "init",
        "",
        w.content("in", Collections.nCopies(20, ",1,a,1").toArray(String[]::new)),
        Instant.now(),
        Instant.now());
  }

  private void complete(Request request) {
    w.databases.own().call("append", handle -> RequestLog.append(handle, feed, List.of(request)));
  }
}
