package io.tidemark.model.pack;

import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import org.jspecify.annotations.Nullable;

/** Takes images. A row is valid only during the call. */
public interface ImageSink {
  void accept(RecordMode mode, Row row, @Nullable Fault fault);
}
