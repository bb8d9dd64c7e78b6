package io.tidemark.model.error;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Waiting for work on other threads. */
public final class Futures {
  private Futures() {}

  /** Blocks, and throws the failure itself rather than its wrapper. */
  @CanIgnoreReturnValue
  public static <T> T await(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw e;
    }
  }
}
