package io.tidemark.extract.delta;

import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What makes two rows the same delivery.
 *
 * @param columns of the rows as they are offered
 * @param hashed those that go into a fingerprint
 * @param key where a key has one row at a time, the columns that give the first half of a
 *     fingerprint
 * @param partial whether a load shows only some of the rows, so that the others stay remembered
 */
public record Identity(
    List<Column> columns, List<Column> hashed, List<Column> key, boolean partial) {
  /** For a database, whose every load shows all rows from the floor up. */
  public static Identity ofSnapshot(List<Column> columns, List<Column> hashed, List<Column> key) {
    return new Identity(columns, hashed, key, false);
  }

  /** The key's columns as they are hashed when {@code taken} are. */
  public List<Column> keyAmong(List<Column> taken) {
    Set<String> names = key.stream().map(Column::name).collect(Collectors.toSet());
    return taken.stream().filter(column -> names.contains(column.name())).toList();
  }

  /**
   * Whether a row must take the place of its key's earlier one, which no load will show to be gone.
   */
  boolean supersedes() {
    return partial && !key.isEmpty();
  }

  /** Takes fingerprints of {@code taken}: these columns as they are now, or as they once were. */
  Function<Row, Fingerprint> hasher(List<Column> taken) {
    RowHasher whole = new RowHasher(columns, taken);
    if (key.isEmpty()) {
      return whole::of;
    }
    RowHasher keys = new RowHasher(columns, keyAmong(taken));
    return row -> new Fingerprint(keys.of(row).first(), whole.of(row).second());
  }
}
