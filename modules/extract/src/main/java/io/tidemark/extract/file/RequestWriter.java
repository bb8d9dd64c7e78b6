package io.tidemark.extract.file;

import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.pack.ImageSink;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Signs;
import io.tidemark.model.selection.Selection;
import java.util.Collections;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes the images of one request, with their signs put right. */
final class RequestWriter implements ImageSink {
  private final BatchWriter batch;
  private final Shape shape;
  private final Optional<Signs> signs;
  private long faults;

  RequestWriter(SourceDefinition definition, Shape shape, Packages packages) {
    this.shape = shape;
    batch = new BatchWriter(packages);
    signs = definition.plainSigns() ? Optional.of(new Signs(shape)) : Optional.empty();
  }

  @Override
  public void accept(RecordMode mode, Row row, @Nullable Fault fault) {
    faults += fault == null ? 0 : 1;
    if (signs.isPresent() && mode.reversesSigns()) {
      batch.accept(mode, signs.get().negated(row), fault == null ? null : withSignHint(fault));
    } else {
      batch.accept(mode, row, fault);
    }
  }

  // A correction goes straight to the store, and nothing negates it on the way.
  private Fault withSignHint(Fault fault) {
    return Collections.disjoint(shape.figures(), fault.texts().keySet())
        ? fault
        : new Fault(
            fault.place(),
            fault.cause() + "; give its correction the reversed sign",
            fault.texts());
  }

  /** The content as far as it is known before any image is written. */
  Content coming(Optional<Selection> replaces) {
    return new Content(
        new Batch(batch.id(), 0, 0, 0), shape, Content.Keys.REPEATED, replaces, false, 0);
  }

  Content finish(Optional<Selection> replaces) {
    return new Content(batch.finish(), shape, Content.Keys.REPEATED, replaces, false, faults);
  }
}
