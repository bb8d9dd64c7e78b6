package io.tidemark.storage.activation;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Adds up a large request's images for a mart before they are staged, so that the database gets a
 * few additive images for each group. For one thread.
 */
public final class Subtotals {
  /** The field that says how many rows an image stands for. No feed's field has the empty name. */
  static final String WEIGHT = "";

  private static final long WORTHWHILE_ROWS = 2_000;
  private static final long MOST_BYTES = 4 << 20;
  private static final int BYTES_FOR_A_GROUP = 150;
  private static final int BYTES_FOR_A_SUM = 50;

  private static final class Group {
    final byte[] key;
    final BigDecimal[] sums;
    long rows;

    Group(byte[] key, int figures) {
      this.key = key;
      sums = new BigDecimal[figures];
      Arrays.fill(sums, BigDecimal.ZERO);
    }
  }

  private final Shape shape;
  private final int[] grouping;
  private final int[] figures;
  private final boolean[] isWhole;
  private final Map<ByteBuffer, Group> groups = new HashMap<>();
  private final RowBuilder builder = new RowBuilder();
  private long bytes;

  private Subtotals(Shape images, List<String> grouping, List<String> figures) {
    this.grouping = images.indexesOf(grouping);
    this.figures = images.indexesOf(figures);
    isWhole = new boolean[figures.size()];
    List<Column> columns = new ArrayList<>(grouping.stream().map(images::column).toList());
    for (int i = 0; i < figures.size(); i++) {
      isWhole[i] = images.column(figures.get(i)).type().isWholeNumber();
      columns.add(new Column(figures.get(i), ColumnType.NUMERIC, false));
    }
    columns.add(new Column(WEIGHT, ColumnType.BIGINT, false));
    shape = new Shape(columns, List.of(), figures);
  }

  /** Empty where the store must see each image. */
  public static Optional<Subtotals> of(Store store, Feed feed, Content content) {
    if (store.kind() != StoreKind.MART
        || store.definition().quarantines()
        || content.batch().rows() < WORTHWHILE_ROWS
        || content.keys() == Content.Keys.DECLARED
        || sumsAConstant(store, feed)) {
      return Optional.empty();
    }
    Shape images = content.shape();
    Set<String> grouping = new LinkedHashSet<>(feed.where().fields());
    Set<String> figures = new LinkedHashSet<>();
    for (String column : store.shape().names()) {
      Mapping.field(feed, column)
          .ifPresent((store.shape().key().contains(column) ? grouping : figures)::add);
    }
    grouping.retainAll(images.names());
    figures.retainAll(images.names());
    // A test of a figure depends on the image's mode, and floats are summed as they are spelled.
    boolean plain =
        Collections.disjoint(grouping, images.figures())
            && Collections.disjoint(grouping, figures)
            && figures.stream()
                .map(name -> images.column(name).type())
                .allMatch(type -> type.isWholeNumber() || type.kind() == ColumnType.Kind.NUMERIC);
    return plain
        ? Optional.of(new Subtotals(images, List.copyOf(grouping), List.copyOf(figures)))
        : Optional.empty();
  }

  private static boolean sumsAConstant(Store store, Feed feed) {
    return feed.values().entrySet().stream()
        .anyMatch(
            value ->
                value.getValue() instanceof FieldValue.Constant
                    && !store.shape().key().contains(value.getKey()));
  }

  /** Of the images that it gives. */
  public Shape shape() {
    return shape;
  }

  /** Runs {@code source}, which writes the images of one step, and writes their subtotals. */
  public void write(long step, Consumer<Stage.Writer> source, Stage.Writer to) {
    source.accept(
        (same, mode, row, fault) -> {
          if (mode != Stage.KEEP && mode != RecordMode.DELETE.code()) {
            add(RecordMode.ofCode(mode), row);
          }
          if (bytes > MOST_BYTES) {
            flush(step, to);
          }
        });
    flush(step, to);
  }

  private void add(RecordMode mode, Row row) {
    Row key = builder.addFields(row, grouping).build();
    Group group = groups.get(ByteBuffer.wrap(key.buffer(), 0, key.end()));
    if (group == null) {
      group = new Group(key.bytes(), figures.length);
      groups.put(ByteBuffer.wrap(group.key), group);
      bytes += key.end() + BYTES_FOR_A_GROUP + (long) BYTES_FOR_A_SUM * figures.length;
    }
    group.rows += mode.rows();
    for (int i = 0; i < figures.length; i++) {
      int field = figures[i];
      if (!row.isNull(field)) {
        Number value =
            isWhole[i] ? BigDecimal.valueOf(row.integer(field)) : Numerics.read(row, field);
        // NaN has passed the screening only in a row that the feed's "where" leaves out.
        if (value instanceof BigDecimal decimal) {
          group.sums[i] = group.sums[i].add(decimal);
        }
      }
    }
  }

  private void flush(long step, Stage.Writer to) {
    Row key = new Row();
    for (Group group : groups.values()) {
      builder.addFields(key.moveTo(group.key, 0), 0, grouping.length);
      Stream.of(group.sums).forEach(sum -> Numerics.add(builder, sum));
      to.add(step, RecordMode.ADDITIVE.code(), builder.addLong(group.rows).build(), null);
    }
    groups.clear();
    bytes = 0;
  }
}
