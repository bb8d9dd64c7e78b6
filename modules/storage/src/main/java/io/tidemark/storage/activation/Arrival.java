package io.tidemark.storage.activation;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.request.Content;
import io.tidemark.model.request.Request;
import io.tidemark.storage.pack.PackageStore;
import io.tidemark.storage.queue.RequestLog;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * The images of a request that its feed is still writing, read as their packages are stored. A
 * store may work on them early, but commits only if {@link #completed} returns.
 */
public final class Arrival implements PackagedImages {
  private static final Duration PAUSE = Duration.ofMillis(10);

  // The store stays locked meanwhile, so it waits only for a feed that about keeps up with it.
  // Giving up throws its work away, so each package earns more time. The store's own share cannot
  // be timed here, since the database works on while this thread waits.
  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(2);
  private static final Duration EARNED_BY_A_PACKAGE = Duration.ofMillis(300);
  private static final Duration MOST_PATIENCE = Duration.ofSeconds(30);

  private final Request announced;
  private final BooleanSupplier stillComing;
  private final RequestLog log;
  private final PackageStore packages;
  private Duration patience = FIRST_PATIENCE;
  private Optional<Request> completed = Optional.empty();

  /** {@code stillComing} turns false once the request is in the log or never will be. */
  public Arrival(
      Request announced, BooleanSupplier stillComing, RequestLog log, PackageStore packages) {
    this.stillComing = stillComing;
    this.announced = announced;
    this.log = log;
    this.packages = packages;
  }

  /** The request as far as it is known, counted as having very many rows. */
  public Request provisional() {
    return with(
        new Batch(announced.content().batch().id(), Integer.MAX_VALUE, Integer.MAX_VALUE, 0));
  }

  @Override
  public Optional<Images> part(int number) {
    for (long asked = System.nanoTime(); !isComplete(); asked = pause(asked)) {
      Optional<byte[]> data = packages.find(announced.content().batch().id(), number);
      if (data.isPresent()) {
        patience = Comparators.min(patience.plus(EARNED_BY_A_PACKAGE), MOST_PATIENCE);
        return Optional.of(Images.of(announced.content(), data.get()));
      }
    }
    return PackagedImages.of(completed.orElseThrow().content(), packages).part(number);
  }

  /** Waits for the feed's commit. Throws unless that is the request that was announced. */
  @CanIgnoreReturnValue
  public Request completed() {
    long asked = System.nanoTime();
    while (!isComplete()) {
      asked = pause(asked);
    }
    return completed.orElseThrow();
  }

  private boolean isComplete() {
    if (completed.isPresent()) {
      return true;
    }
    boolean mayCome = stillComing.getAsBoolean();
    Optional<Request> found = log.find(announced.number());
    if (found.isEmpty() ? !mayCome : !isAnnounced(found.get())) {
      throw givenUp("has turned out otherwise");
    }
    completed = found;
    return found.isPresent();
  }

  private boolean isAnnounced(Request request) {
    Batch batch = request.content().batch();
    return request.id().equals(announced.id())
        && batch.id().equals(announced.content().batch().id())
        && request.content().equals(with(batch).content());
  }

  /** Counts the time from {@code since} as waiting, and gives the time at which that ends. */
  private long pause(long since) {
    if (patience.isNegative()) {
      throw givenUp("comes too slowly");
    }
    Uninterruptibles.sleepUninterruptibly(PAUSE);
    long now = System.nanoTime();
    patience = patience.minusNanos(now - since);
    return now;
  }

  private Request with(Batch batch) {
    Content content = announced.content();
    return new Request(
        announced.id(),
        announced.number(),
        announced.mode(),
        announced.selection(),
        new Content(batch, content.shape(), content.keys(), content.replaces(), false, 0),
        announced.began(),
        announced.ended());
  }

  private TidemarkException givenUp(String why) {
    return ErrorCode.BUSY.because(
        "Request " + announced.number() + " " + why + ".", "It is applied once it is complete.");
  }
}
