package io.tidemark.extract.delta;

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
 * @param supersedingKey where loads show only some of the rows, as files do: the key by which a row
 *     takes an earlier one's place
 * @param partial whether a load shows only some of the rows, so that the others stay remembered
 */
public record Identity(
    List<Column> columns, List<Column> hashed, List<Column> supersedingKey, boolean partial) {
  /** For a database, whose every load shows all rows from the floor up. */
  public static Identity ofSnapshot(List<Column> columns, List<Column> hashed) {
    return new Identity(columns, hashed, List.of(), false);
  }

  /** Takes fingerprints of {@code taken}: these columns as they are now, or as they once were. */
  Function<Row, Fingerprint> hasher(List<Column> taken) {
    RowHasher whole = new RowHasher(columns, taken);
    if (supersedingKey.isEmpty()) {
      return whole::of;
    }
    Set<String> names = supersedingKey.stream().map(Column::name).collect(Collectors.toSet());
    RowHasher key =
        new RowHasher(
            columns, taken.stream().filter(column -> names.contains(column.name())).toList());
    return row -> new Fingerprint(key.of(row).first(), whole.of(row).second());
  }
}
