package io.tidemark.extract.file;

import com.google.common.collect.Maps;
import io.tidemark.extract.delta.Identity;
import io.tidemark.extract.delta.KeyOnly;
import io.tidemark.model.definition.Serialization;
import io.tidemark.model.definition.SourceDefinition;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.json.Json;
import io.tidemark.model.pack.Fault;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Shape;
import io.tidemark.model.row.Signs;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells when an image in a file is one that an earlier file has delivered. Its row does not always
 * show that: a reverse image may repeat the very row that it takes back, and all bad values are
 * NULL. Such images are told apart by a mark after their last field. For one thread.
 */
final class ImageIdentity {
  /** No column of a file has the empty name. */
  private static final Column MARK = new Column("", ColumnType.TEXT, true);

  private final Identity identity;
  private final Set<String> hashedNames;
  private final boolean marks;
  private final boolean chains;
  private final boolean plainSigns;
  private final Signs signs;
  private final KeyHasher keys;
  private final KeyOnly keyOnly;
  private final RowBuilder builder = new RowBuilder();

  /** {@code earliest} are the columns that every file has. */
  ImageIdentity(SourceDefinition source, Shape shape, List<Column> earliest, boolean quarantines) {
    Set<RecordMode> modes = source.images();
    List<Column> key = shape.keyColumns();
    // Where images add up, a later one of a key does not take an earlier one's place.
    boolean overwrites =
        modes.contains(RecordMode.AFTER)
            && !modes.contains(RecordMode.BEFORE)
            && !modes.contains(RecordMode.ADDITIVE);
    // A row that is added up must not count again when a later file shows more of it.
    List<Column> whole = overwrites && !key.isEmpty() ? shape.columns() : earliest;
    List<Column> hashed = source.insertsOnly() && !key.isEmpty() ? key : whole;
    marks = quarantines || modes.stream().anyMatch(Image::takesBack);
    chains =
        !overwrites
            && modes.stream().anyMatch(RecordMode::reversesSigns)
            && !key.isEmpty()
            && source.serialization() != Serialization.NONE;
    plainSigns = source.plainSigns();
    signs = new Signs(shape);
    keys = new KeyHasher(shape);
    keyOnly = new KeyOnly(shape);
    hashedNames = hashed.stream().map(Column::name).collect(Collectors.toSet());
    identity =
        new Identity(
            withMark(shape.columns()), withMark(hashed), overwrites ? key : List.of(), true);
  }

  /** Of the rows that {@link #marked} gives. */
  Identity identity() {
    return identity;
  }

  /** The row by which the image is known. Like those below, it is valid until the next call. */
  Row marked(Image image) {
    Row row = image.row();
    if (!marks) {
      return row;
    }
    String mark = image.takesBack() ? image.mode().letter() : "";
    Fault fault = image.fault();
    Map<String, String> badTexts =
        fault == null ? Map.of() : Maps.filterKeys(fault.texts(), hashedNames::contains);
    if (!badTexts.isEmpty()) {
      mark += Json.write(new TreeMap<>(badTexts));
    }
    builder.addFields(row, 0, row.fields());
    // With NULL for no mark, a row keeps its fingerprint when its source stops needing marks.
    return (mark.isEmpty() ? builder.addNull() : builder.addText(mark)).build();
  }

  /** The row that the image adds or takes back, with the signs that it has in a store. */
  Row asAdded(Image image) {
    return !plainSigns && image.mode().reversesSigns() && signs.canNegate(image.row())
        ? signs.negated(image.row())
        : image.row();
  }

  /** A delete image carries its delta field only this far. */
  Row asDelivered(Image image) {
    return image.mode() == RecordMode.DELETE ? keyOnly.apply(image.row()) : image.row();
  }

  /** Whether a key's images add its row and take it back, in the order in which that happened. */
  boolean formChains() {
    return chains;
  }

  Fingerprint key(Image image) {
    return keys.of(image.row());
  }

  private List<Column> withMark(List<Column> columns) {
    return marks ? Stream.concat(columns.stream(), Stream.of(MARK)).toList() : columns;
  }
}
