package io.tidemark.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PushingAtOnceTest {
  private final Rig.Flow flow = Rig.shared().flow();

  @BeforeEach
  void apply() {
    flow.apply(
        Rig.PUSH.formatted("images: [additive]"),
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.push(null, "A,0,a,1000");
  }

  @Test
  void sendersThatComeAndGoEachCountOnce() throws Exception {
    ExecutorService senders = Executors.newFixedThreadPool(16);
    List<Callable<Long>> pushes =
        IntStream.range(0, 600)
            .<Callable<Long>>mapToObj(
                n ->
                    () ->
                        flow.pushAtOnce(n % 3 == 0 ? null : "key" + n / 3, "A,1,a,1")
                            .orElseThrow()
                            .request())
            .toList();
    Set<Long> requests = new HashSet<>();
    for (Future<Long> request : senders.invokeAll(pushes)) {
      requests.add(request.get());
    }
    senders.shutdown();

    assertThat(requests).hasSize(400);
    assertThat(flow.sums()).containsExactly("a|1400");
  }

  @Test
  void pushThatIsWrongOrNeedsAPackageIsNotTaken() {
    assertThat(flow.pushAtOnce(null, "A,1,a,many")).isEmpty();
    assertThat(flow.pushAtOnce(null, "A,1," + "a".repeat(600) + ",1")).isEmpty();
    assertThat(flow.sums()).containsExactly("a|1000");
  }

  @Test
  void pushThatWasReadByAPastCatalogIsNotTaken() {
    AtomicInteger taken = new AtomicInteger();
    // The node may happen to read the catalog between the two steps.
    await()
        .until(
            () -> {
              outdateTheNodesCatalog();
              return flow.pushAtOnce(null, "A,1,a,1")
                  .map(report -> taken.incrementAndGet())
                  .isEmpty();
            });

    assertThat(flow.sums()).containsExactly("a|" + (1000 + taken.get()));
  }

  @Test
  void keyIsNotAcknowledgedByAPastCatalog() {
    flow.push("key", "A,1,a,1");
    await()
        .until(
            () -> {
              outdateTheNodesCatalog();
              return flow.pushAtOnce("key", "A,1,a,1").isEmpty();
            });

    assertThat(flow.push("key", "A,1,a,1").repeated()).isTrue();
  }

  private void outdateTheNodesCatalog() {
    flow.target(
        """
        UPDATE tidemark.catalog SET version = version + 1,
          catalog = regexp_replace(catalog::text, '"version":[0-9]+', '"version":' || version + 1)::json
        RETURNING version""");
  }
}
