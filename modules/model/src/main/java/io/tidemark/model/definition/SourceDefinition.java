package io.tidemark.model.definition;

import com.google.common.collect.Sets;
import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A source as its user wrote it, with the defaults that need no connection filled in. Field names
 * are as written; {@link SourceDescription} has them as they are.
 *
 * @param key empty for the table's primary key, or for none
 * @param fields empty for all
 * @param plainSigns whether Tidemark must negate the figures of before and reverse images
 */
public record SourceDefinition(
    String name,
    Origin origin,
    List<String> key,
    List<String> figures,
    List<Field> fields,
    Selection select,
    Set<RecordMode> images,
    Optional<String> modeField,
    boolean plainSigns,
    Serialization serialization,
    Delta delta,
    Optional<Deletes> deletes,
    Optional<Schedule> schedule,
    Duration retention) {

  /** Files and pushes declare the type. */
  public record Field(String name, Optional<ColumnType> type) {}

  public SourceDefinition {
    images = Sets.immutableEnumSet(images);
  }

  /** The name of the connection that a table or query is read through. */
  public Optional<String> connection() {
    return origin instanceof Origin.Relation relation
        ? Optional.of(relation.connection())
        : Optional.empty();
  }

  /** Whether rows are only inserted: {@code images: [new]}. */
  public boolean insertsOnly() {
    return images.equals(Set.of(RecordMode.NEW));
  }

  /** Whether the source is a table whose rows are images in field order. */
  public boolean isOutbox() {
    return origin instanceof Origin.Relation
        && modeField.isPresent()
        && delta instanceof Delta.ByField;
  }

  /** Whether what was delivered can be read again, to fill a store that comes later. */
  public boolean canGiveStock() {
    return !(origin instanceof Origin.Push) && !isOutbox();
  }

  /** Whether ordinary loads replace rows, in whole or by selection. */
  public boolean isReplaced() {
    return delta instanceof Delta.Full || delta instanceof Delta.Replace;
  }
}
