package io.tidemark.cluster.api;

import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.request.LoadOptions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** Loads and steers sources. */
public interface Sources {
  /** Starts a load, which goes on whatever becomes of the caller or this node. */
  UUID startLoad(String source, LoadOptions options);

  /** The load once it is over, or as it stands after {@code wait}. */
  LoadReport followLoad(String source, UUID id, Duration wait);

  /** Returns once the request is durable. */
  PushReport push(Push push);

  /**
   * Like {@link #push} for a few rows in memory, and never blocks. Gives nothing where the push was
   * not taken and needs that method after all.
   */
  CompletionStage<Optional<PushReport>> pushAtOnce(Push push);

  /** Ends the load under way and its query. False if there was none. */
  boolean cancel(String source);

  void pause(String source);

  void resume(String source);

  Map<String, String> pointer(String source);

  Map<String, String> setPointer(String source, String value);

  /** Forgets the pointer, so that the next load is an init. */
  void resetPointer(String source);
}
