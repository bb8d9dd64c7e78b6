package io.tidemark.storage.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.request.Delivery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FenceTest extends WarehouseCase {
  private static final String SUM = "sums: {rule: sum, from: {source: in}}";

  @Test
  void requestCountsOnceHoweverManyWritersOfferIt() {
    w.apply(ADDITIVE, SUM);
    List<Delivery> deliveries =
        IntStream.range(0, 20).mapToObj(i -> w.enqueue("in", w.content("in", "A,1,a,1"))).toList();
    CompletableFuture<?>[] writers = new CompletableFuture<?>[3];
    Arrays.setAll(
        writers,
        i ->
            CompletableFuture.runAsync(
                () -> deliveries.forEach(d -> w.table("sums").apply(List.of(d))),
                task -> new Thread(task).start()));
    CompletableFuture.allOf(writers).join();
    assertThat(w.rows("sums")).containsExactly("1,a,20");
  }

  @Test
  void nothingIsAppliedAcrossAGapOrDuringAPause() {
    w.apply(ADDITIVE, SUM);
    w.push("in", "A,1,a,1");
    Delivery second = w.enqueue("in", w.content("in", "A,1,a,2"));
    Delivery third = w.enqueue("in", w.content("in", "A,1,a,4"));
    StoreTable table = w.table("sums");
    assertThat(table.apply(List.of(third))).isEmpty();
    table.pause();
    assertThat(table.apply(List.of(second))).isEmpty();
    table.resume(List.of());
    w.settle();
    assertThat(w.rows("sums")).containsExactly("1,a,7");
  }

  @Test
  void onlyTheRequestThatFailedCanBeSkipped() {
    w.apply(
        ADDITIVE + ", " + Warehouse.source("other", "additive"),
        "sums: {rule: sum, from: [{source: other}, {source: in}]}");
    StoreTable table = w.table("sums");
    assertThatThrownBy(() -> table.resume(List.of(1L)))
        .hasMessageContaining("no request 1 to skip");
    assertThatThrownBy(() -> w.push("in", "A,1,a,NaN")).hasMessageContaining("--skip 1");
    table.resume(List.of(1L));
    w.push("other", "A,1,a,1");
    w.push("in", "A,1,a,2");
    assertThat(w.rows("sums")).containsExactly("1,a,3");
  }

  @Test
  void earlierGenerationWritesNothing() {
    w.apply(ADDITIVE, SUM);
    StoreTable stale = w.table("sums");
    Delivery delivery = w.enqueue("in", w.content("in", "A,1,a,1"));
    w.apply(ADDITIVE, SUM, "sums");
    stale.prepare();
    assertThat(stale.apply(List.of(delivery))).isEmpty();
    stale.drop();
    w.settle();
    assertThat(w.rows("sums")).containsExactly("1,a,1");
  }

  @Test
  void takeOverEndsAStuckWriterAndItsWorkIsUndone() throws SQLException {
    w.apply(ADDITIVE, SUM);
    w.enqueue("in", w.content("in", "A,1,a,1"));
    try (Connection blocker = w.db.begin("LOCK tidemark.applied")) {
      CompletableFuture<Void> stuck = CompletableFuture.runAsync(w::settle);
      await().until(() -> !w.db.rows("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty());
      w.table("sums").takeOver();
      assertThatThrownBy(stuck::join)
          .satisfies(e -> assertThat(Problem.of(e).code()).isEqualTo(ErrorCode.UNAVAILABLE));
      blocker.rollback();
    }
    assertThat(w.rows("sums")).isEmpty();
    w.settle();
    assertThat(w.rows("sums")).containsExactly("1,a,1");
  }

  @Test
  void openingReplacesOnceAndAnOlderOneIsPassedOver() {
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1", ",2,a,2");
    Delivery opening = w.opening("in", Delivery.Kind.OPENING, ",2,a,3");
    assertThat(w.table("items").apply(List.of(opening, opening))).hasSize(1);
    Delivery older = w.opening("in", Delivery.Kind.OPENING, ",9,a,9");
    w.push("in", ",3,a,4");
    assertThat(w.table("items").apply(List.of(older))).isEmpty();
    assertThat(w.rows("items")).containsExactly("2,a,3", "3,a,4");
  }

  @Test
  void resumeSkipsUndoneRequestsByTheStoresOwnNumbers() {
    w.apply(ADDITIVE, SUM);
    w.push("in");
    w.push("in", "A,1,a,1");
    w.push("in", "A,1,a,2");
    w.push("in", "A,1,a,4");
    StoreTable table = w.table("sums");
    assertThatThrownBy(() -> table.rollback(1, (feed, number) -> number > 3))
        .hasMessageContaining("request 3 of source \"in\" is no longer kept");
    table.rollback(1, ALL_KEPT);
    table.resume(List.of(2L));
    w.settle();
    assertThat(w.rows("sums")).containsExactly("1,a,5");
    assertThatThrownBy(() -> table.resume(List.of(1L)))
        .hasMessageContaining("no request 1 to skip");
  }

  @Test
  void rollbackIsRefusedPastAnOpeningOrATrimmedLog() {
    w.apply(ITEMS, STORE);
    w.push("in", ",1,a,1");
    StoreTable table = w.table("items");
    table.apply(List.of(w.opening("in", Delivery.Kind.OPENING, ",2,a,3")));
    assertThatThrownBy(() -> table.rollback(1, ALL_KEPT)).hasMessageContaining("whole stock");
    table.trimmed(2);
    assertThatThrownBy(() -> table.rollback(0, ALL_KEPT)).hasMessageContaining("no longer reaches");
  }

  @Test
  void onlyAStoreThatOverwritesIsRewound() {
    w.apply(Warehouse.source("in", "new"), STORE + ", " + SUM);
    w.push("in", "N,1,a,1");
    UUID feed = w.catalog.source("in").generation();
    w.db.execute("DELETE FROM ods.items");
    w.table("items").rewind(feed, 1);
    assertThatThrownBy(() -> w.table("sums").rewind(feed, 1)).hasMessageContaining("twice");
    w.settle();
    assertThat(w.rows("items")).containsExactly("1,a,1");
  }
}
