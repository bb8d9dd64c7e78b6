package io.tidemark.cluster;

import static io.tidemark.cluster.Rig.ITEMS;
import static io.tidemark.cluster.Rig.PATIENCE;
import static io.tidemark.cluster.Rig.PUSH;
import static io.tidemark.cluster.Rig.STORE_AND_MART;
import static io.tidemark.cluster.Rig.TABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.tidemark.cluster.api.Subscribers;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.PushReport;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubscribingTest {
  private final Rig.Flow flow = Rig.shared().flow();
  private final Subscribers subscribers = flow.tidemark().subscribers();
  private final FeedName source = FeedName.source(flow.name);

  @Test
  void concurrentPushesCountOnceForEachKey() {
    flow.apply(
        PUSH.formatted("images: [additive]"),
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    ExecutorService clients = Executors.newFixedThreadPool(16);
    List<CompletableFuture<PushReport>> pushes =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> flow.push("k" + i / 2, "A,1,a," + i / 2), clients))
            .toList();
    assertThat(pushes.stream().map(CompletableFuture::join).filter(PushReport::repeated))
        .hasSize(200);
    clients.shutdown();
    assertThatThrownBy(() -> flow.push("k1", "A,1,a,99")).hasMessageContaining("other content");
    assertThat(flow.sums()).containsExactly("a|19900");
  }

  @Test
  void unconfirmedPackageComesAgainAndHoldsUpNoStore() {
    flow.apply(PUSH.formatted("images: [after]"), STORE_AND_MART);
    subscribers.subscribe(source, "app", false);
    CompletableFuture<Optional<Subscribers.Fetched>> early =
        subscribers.fetch(source, "app", PATIENCE, Duration.ofSeconds(2)).toCompletableFuture();
    flow.push(null, ",1,a,1");
    flow.push(null, ",1,a,2");
    assertThat(early.join().orElseThrow().handout().request()).isEqualTo(1);
    assertThat(flow.sums()).containsExactly("a|2");
    assertThat(subscribers.subscriber(source, "app").lagRequests()).isEqualTo(2);

    assertThat(take(source)).containsExactly("|1|1");
    assertThat(take(source)).containsExactly("|1|2");
    assertThat(
            subscribers.fetch(source, "app", Duration.ZERO, PATIENCE).toCompletableFuture().join())
        .isEmpty();
    subscribers.repeat(source, "app", 1);
    assertThat(take(source)).containsExactly("|1|1");
  }

  @Test
  void lateSubscribersGetAnInitOfTheirOwnAndThenTheChanges() {
    FeedName store = FeedName.store(flow.name);
    flow.sql(ITEMS + "INSERT INTO @ VALUES (1, 'a', 1)");
    flow.apply(TABLE.formatted(""), STORE_AND_MART);
    flow.load();
    subscribers.subscribe(source, "app", true);
    assertThat(take(source)).containsExactly("|1|1");
    subscribers.subscribe(store, "app", true);
    assertThat(take(store)).containsExactly("N|1|1");
    flow.sql("UPDATE @ SET amount = 3, changed_at = now()");
    flow.load();
    assertThat(take(source)).containsExactly("|1|3");
    assertThat(take(store)).containsExactly("X|1|-1", "|1|3");
    assertThat(subscribers.subscriber(source, "app").lagRequests()).isZero();
  }

  @Test
  void repeatIsRefusedWhereAStoreWouldCountTwice() {
    flow.apply(
        PUSH.formatted("images: [additive]"),
        "@_sum: {kind: mart, key: [team], from: {source: @}}");
    flow.push(null, "A,1,a,1");
    assertThat(flow.sums()).containsExactly("a|1");
    assertThatThrownBy(() -> subscribers.repeat(source, flow.named("@_sum"), 1))
        .isInstanceOf(TidemarkException.class);
    assertThat(flow.sums()).containsExactly("a|1");
  }

  private List<String> take(FeedName feed) {
    Subscribers.Fetched fetched =
        subscribers
            .fetch(feed, "app", PATIENCE, PATIENCE)
            .toCompletableFuture()
            .join()
            .orElseThrow();
    ByteArrayOutputStream rows = new ByteArrayOutputStream();
    fetched.rows().accept(rows);
    subscribers.confirm(
        feed, "app", fetched.handout().request(), fetched.handout().packageNumber());
    return rows.toString(UTF_8)
        .lines()
        .map(line -> Json.read(line, JsonNode.class))
        .map(
            row ->
                row.get("recordmode").asText()
                    + "|"
                    + row.get("id")
                    + "|"
                    + row.get("amount").asInt())
        .toList();
  }
}
