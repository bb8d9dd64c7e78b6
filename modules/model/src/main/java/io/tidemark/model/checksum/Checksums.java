package io.tidemark.model.checksum;

import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The checksum of each bucket that has rows. */
public final class Checksums {
  /** What a query of {@link ChecksumSql} gives. */
  public static final List<Column> COLUMNS =
      List.of(
          new Column("bucket", ColumnType.BIGINT, false),
          new Column("checksum", ColumnType.of("character varying", 100), false));

  private final Map<Integer, String> sums = new HashMap<>();

  public void add(Row row) {
    sums.put((int) row.integer(0), row.text(1));
  }

  /**
   * The buckets that differ, unless that is most of them. Those that agree also prove that both
   * databases hash alike.
   */
  public Optional<Buckets> differingFrom(Checksums other) {
    Set<Integer> all = new TreeSet<>(sums.keySet());
    all.addAll(other.sums.keySet());
    List<Integer> differing =
        all.stream()
            .filter(bucket -> !Objects.equals(sums.get(bucket), other.sums.get(bucket)))
            .toList();
    return differing.size() * 2 > all.size()
        ? Optional.empty()
        : Optional.of(new Buckets(differing));
  }
}
