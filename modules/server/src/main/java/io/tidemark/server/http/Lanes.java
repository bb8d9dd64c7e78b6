package io.tidemark.server.http;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Runs blocking work on bounded pools, and refuses what they cannot take. */
public final class Lanes implements AutoCloseable {
  private static final long LONGEST_QUEUEING_SECONDS = 10;

  private final Map<Lane, ThreadPoolExecutor> pools = new EnumMap<>(Lane.class);
  private volatile boolean draining;

  Lanes() {
    for (Lane lane : Lane.values()) {
      String name = "tidemark-http-" + lane.name().toLowerCase(Locale.ROOT) + "-%d";
      ThreadPoolExecutor pool =
          new ThreadPoolExecutor(
              lane.threads,
              lane.threads,
              30,
              TimeUnit.SECONDS,
              new ArrayBlockingQueue<>(lane.queue),
              new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build());
      pool.allowCoreThreadTimeOut(true);
      pools.put(lane, pool);
    }
  }

  /** The work's result, or {@link ErrorCode#BUSY}, in which case it never began. */
  public <T> CompletableFuture<T> run(Lane lane, Supplier<T> work) {
    CompletableFuture<Boolean> begun =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(false, LONGEST_QUEUEING_SECONDS, TimeUnit.SECONDS);
    CompletableFuture<T> result = new CompletableFuture<>();
    try {
      requireNonNull(pools.get(lane))
          .execute(
              () -> {
                if (begun.complete(true)) {
                  complete(result, work);
                }
              });
    } catch (RejectedExecutionException e) {
      begun.complete(false);
    }
    return begun.thenCompose(
        admitted -> admitted ? result : CompletableFuture.failedFuture(busy(lane)));
  }

  private static <T> void complete(CompletableFuture<T> result, Supplier<T> work) {
    try {
      result.complete(work.get());
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }

  private static TidemarkException busy(Lane lane) {
    return ErrorCode.BUSY.because(
        "This node has as many " + lane.work + " as it can take.",
        "Nothing was done. Try again shortly, or on another node.");
  }

  /** Whether the node is stopping, so that waiting calls should answer now. */
  public boolean draining() {
    return draining;
  }

  void drain() {
    draining = true;
  }

  @Override
  public void close() {
    pools.values().forEach(ThreadPoolExecutor::shutdownNow);
  }
}
