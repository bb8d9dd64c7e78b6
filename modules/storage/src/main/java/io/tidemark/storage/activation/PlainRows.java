package io.tidemark.storage.activation;

import io.tidemark.model.catalog.Feed;
import io.tidemark.model.catalog.Store;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.request.Content;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Numerics;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Values;
import io.tidemark.model.row.Widening;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns images into a store's rows without SQL, for a feed that has no {@code where} and no
 * constants, and whose fields need no cast. For one thread.
 */
final class PlainRows {
  private final List<Column> columns;
  private final List<Column> imaged;
  // For each of the store's columns its field in the images, or -1.
  private final int[] fields;
  private final boolean[] summed;
  private final boolean unchanged;
  private final RowBuilder builder = new RowBuilder();

  private PlainRows(Store store, Feed feed, Shape images) {
    columns = store.shape().columns();
    imaged = images.columns();
    List<String> names = images.names();
    fields =
        columns.stream()
            .mapToInt(column -> Mapping.field(feed, column.name()).map(names::indexOf).orElse(-1))
            .toArray();
    summed = new boolean[fields.length];
    Arrays.stream(store.shape().indexesOf(store.summed())).forEach(column -> summed[column] = true);
    unchanged =
        !store.counts() && Arrays.equals(fields, IntStream.range(0, imaged.size()).toArray());
  }

  /** Empty where only SQL can make the rows. */
  static Optional<PlainRows> of(Store store, Feed feed, Content content) {
    if (store.kind() == StoreKind.MART
        || content.faults() > 0
        || !feed.where().isAll()
        || !feed.values().values().stream().allMatch(FieldValue.Field.class::isInstance)) {
      return Optional.empty();
    }
    PlainRows rows = new PlainRows(store, feed, content.shape());
    return IntStream.range(0, rows.fields.length).allMatch(rows::needsNoCast)
        ? Optional.of(rows)
        : Optional.empty();
  }

  /** Whether each image is its row, byte for byte. */
  boolean areTheImages() {
    return unchanged;
  }

  boolean fillAllColumns() {
    return Arrays.stream(fields).allMatch(field -> field >= 0);
  }

  /** Whether the image simply states a row, and needs no check. */
  boolean takes(RecordMode mode, Row image, @Nullable Fault fault) {
    for (int column = 0; column < fields.length; column++) {
      int field = fields[column];
      if (summed[column]
          && field >= 0
          && !Values.isSummable(imaged.get(field).type().kind(), image, field)) {
        return false;
      }
    }
    return fault == null
        && (mode == RecordMode.AFTER || mode == RecordMode.NEW || mode == RecordMode.ADDITIVE);
  }

  /** The row that an image makes of a key that had none, valid until the next call. */
  Row row(Row image) {
    if (unchanged) {
      return image;
    }
    for (int column = 0; column < fields.length; column++) {
      int field = fields[column];
      if (summed[column]) {
        addSum(columns.get(column).type(), image, field);
      } else if (field < 0) {
        builder.addNull();
      } else {
        builder.addField(image, field);
      }
    }
    return builder.build();
  }

  private void addSum(ColumnType type, Row image, int field) {
    boolean absent = field < 0 || image.isNull(field);
    if (!absent && !imaged.get(field).type().isWholeNumber()) {
      builder.addField(image, field);
      return;
    }
    long whole = absent ? 0 : image.integer(field);
    if (type.equals(ColumnType.BIGINT)) {
      builder.addLong(whole);
    } else {
      Numerics.add(
          builder,
          BigDecimal.valueOf(whole).setScale(Widening.scale(type), RoundingMode.UNNECESSARY));
    }
  }

  private boolean needsNoCast(int column) {
    if (fields[column] < 0) {
      return true;
    }
    ColumnType stored = columns.get(column).type();
    ColumnType type = imaged.get(fields[column]).type();
    if (!summed[column]) {
      return stored.equals(type);
    }
    return (type.isWholeNumber() || type.kind() == ColumnType.Kind.NUMERIC)
        && stored.equals(Widening.ofSum(type));
  }
}
