package io.tidemark.cluster.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.model.definition.Serialization;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.queue.Slot;
import io.tidemark.model.queue.Subscription;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Delivery;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.Shape;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class OrderTest {
  private static final UUID FEED = UUID.randomUUID();
  private static final Shape SHAPE = new Shape(List.of(), List.of(), List.of());
  private static final Subscription OUTSIDE =
      Subscription.at("reader", Optional.empty(), 0, false, Instant.EPOCH);

  @Property(tries = 300, seed = "4")
  void packagesThatFinishOutOfOrderGoOutOnceAndOnlyAsTheLevelAllows(
      @ForAll Serialization level,
      @ForAll @Size(max = 8) List<@IntRange(max = 4) Integer> sizes,
      @ForAll long seed) {
    Random random = new Random(seed);
    List<Request> log =
        IntStream.range(0, sizes.size()).mapToObj(i -> request(i + 1, sizes.get(i))).toList();
    List<Slot> unconfirmed =
        new ArrayList<>(
            log.stream()
                .flatMap(
                    r ->
                        IntStream.rangeClosed(1, r.content().batch().packages())
                            .mapToObj(p -> new Slot(r.number(), p)))
                .toList());
    List<Slot> out = new ArrayList<>();
    Subscription subscription = Order.advanced(OUTSIDE, log);
    while (!unconfirmed.isEmpty()) {
      List<Request> upcoming = log.subList((int) subscription.position(), log.size());
      Subscription now = subscription;
      Stream.generate(() -> Order.next(now, level, upcoming, out::contains))
          .takeWhile(Optional::isPresent)
          .forEachOrdered(next -> out.add(next.orElseThrow().slot()));
      Slot oldest = unconfirmed.get(0);
      assertThat(out)
          .containsExactlyInAnyOrderElementsOf(
              switch (level) {
                case PACKAGE -> List.of(oldest);
                case REQUEST ->
                    unconfirmed.stream()
                        .filter(slot -> slot.request() == oldest.request())
                        .toList();
                case NONE -> unconfirmed;
              });
      assertThat(subscription.position()).isEqualTo(oldest.request() - 1);
      Slot finished = out.remove(random.nextInt(out.size()));
      if (random.nextInt(4) > 0) { // Otherwise its lease has run out, and it must come again.
        subscription = Order.confirmed(subscription, level, upcoming, finished);
        unconfirmed.remove(finished);
      }
    }
    assertThat(subscription.position()).isEqualTo(sizes.size());
    assertThat(subscription.confirmed()).isEmpty();
  }

  @Test
  void packageThatCannotHaveGoneOutIsNotConfirmed() {
    assertThatThrownBy(
            () ->
                Order.confirmed(
                    OUTSIDE, Serialization.PACKAGE, List.of(request(1, 2)), new Slot(1, 2)))
        .hasMessageContaining("has not been handed out");
  }

  @Test
  void openingStandsForAllRequestsUpToItsNumber() {
    Subscription late = Subscription.at("reader", Optional.empty(), 3, true, Instant.EPOCH);
    assertThat(Order.next(late, Serialization.NONE, List.of(request(4, 1)), slot -> false))
        .isEmpty();
    Subscription offered = late.offered(FEED, request(5, 1));
    assertThat(
            Order.next(offered, Serialization.NONE, List.of(), slot -> false).orElseThrow().init())
        .isTrue();
    Subscription opened = Order.confirmed(offered, Serialization.NONE, List.of(), new Slot(5, 1));
    assertThat(opened.position()).isEqualTo(5);
    assertThat(opened.opening()).isEmpty();
  }

  @Test
  void newColumnsAreFilledOnlyAfterTheRequestsBeforeThem() {
    Subscription store =
        Subscription.at("store", Optional.of(FEED), 2, false, Instant.EPOCH)
            .needing(Delivery.Kind.COLUMNS)
            .offered(FEED, request(5, 1));
    assertThat(Order.dueToStore(store, true, 9))
        .extracting("after", "through")
        .containsExactly(2L, 5L);
  }

  @Test
  void lateStoreThatHasLostItsPositionWaitsForANewOpening() {
    Request stock = request(5, 1);
    Subscription offered =
        Subscription.at("store", Optional.of(FEED), 4, true, Instant.EPOCH).offered(FEED, stock);
    Subscription lost =
        Order.reported(
            Order.reported(offered, Optional.of(5L), Optional.of(stock.content().batch().id())),
            Optional.empty(),
            Optional.empty());
    assertThat(lost.awaitsOpening()).isTrue();
    assertThat(Order.dueToStore(lost, false, 9).isEmpty()).isTrue();
  }

  @Test
  void onlyOutsideSubscribersAreEndedForStayingAway() {
    Instant later = Instant.EPOCH.plus(Duration.ofDays(31));
    assertThat(OUTSIDE.endedIfAbsent(later).ended()).isTrue();
    assertThat(OUTSIDE.endedIfAbsent(Instant.EPOCH.plus(Duration.ofDays(29))).ended()).isFalse();
    assertThat(
            Subscription.at("store", Optional.of(FEED), 0, false, Instant.EPOCH)
                .endedIfAbsent(later)
                .ended())
        .isFalse();
  }

  private static Request request(long number, int packages) {
    Content content =
        Content.changes(
            new Batch(UUID.randomUUID(), packages, packages, 0), SHAPE, Content.Keys.REPEATED);
    return new Request(
        UUID.randomUUID(), number, "push", "", content, Instant.EPOCH, Instant.EPOCH);
  }
}
