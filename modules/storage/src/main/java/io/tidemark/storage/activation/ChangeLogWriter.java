package io.tidemark.storage.activation;

import static com.google.common.base.Preconditions.checkState;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pack.Packages;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes the images of consecutive entries of a change log, each as a batch of its own. */
public final class ChangeLogWriter {
  private final Packages packages;
  private final Shape shape;
  private final Map<Long, Content> finished = new HashMap<>();
  private long request;
  private BatchWriter batch;
  private boolean keysRepeat;
  private @Nullable Consumer<Content> whenLarge;

  public ChangeLogWriter(Packages packages, Shape shape, long firstRequest) {
    this.packages = packages;
    this.shape = shape;
    request = firstRequest;
    batch = new BatchWriter(packages);
  }

  /** The shape with {@code numeric} for its integer figures, in which each has a negative. */
  public static Shape widened(Shape shape) {
    List<Column> columns =
        shape.columns().stream()
            .map(
                column ->
                    column.type().isWholeNumber() && shape.figures().contains(column.name())
                        ? new Column(column.name(), ColumnType.NUMERIC, column.nullable())
                        : column)
            .toList();
    return new Shape(columns, shape.key(), shape.figures());
  }

  public Shape shape() {
    return shape;
  }

  /** The content of an entry. Call it once all images are written. */
  public Content content(long number) {
    moveTo(Long.MAX_VALUE);
    return finished.getOrDefault(number, Content.changes(Batch.EMPTY, shape, Content.Keys.UNIQUE));
  }

  void moveTo(long number) {
    if (number == request) {
      return;
    }
    checkState(number > request, "the images of request %s came late", number);
    Content.Keys keys = keysRepeat ? Content.Keys.REPEATED : Content.Keys.UNIQUE;
    finished.put(request, Content.changes(batch.finish(), shape, keys));
    request = number;
    batch = new BatchWriter(packages);
    keysRepeat = false;
  }

  void add(RecordMode mode, Row row) {
    keysRepeat |= mode == RecordMode.BEFORE;
    batch.add(mode, row);
    if (whenLarge != null && keysRepeat && batch.packages() > 0) {
      whenLarge.accept(
          Content.changes(new Batch(batch.id(), 0, 0, 0), shape, Content.Keys.REPEATED));
      whenLarge = null;
    }
  }

  /** Tells once what the entry's content will be, as soon as it has a full package of changes. */
  public void whenLarge(Consumer<Content> listener) {
    whenLarge = listener;
  }
}
