package io.tidemark.extract.database;

import io.tidemark.extract.delta.DeltaFilter;
import io.tidemark.extract.delta.Projection;
import io.tidemark.extract.delta.StampField;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.pointer.FieldPointer.Side;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads the tables that list deleted or changed keys.
 *
 * @param init whether what they list so far is passed over
 */
record KeyTableReader(Load load, Scans scans, Images images, boolean init) {
  private static final String FOUND = "tidemark_found";

  /** Deletes the listed keys that are absent. One that is there is looked at again by each load. */
  void readDeletions(Layout.KeyTable table) {
    SourceSql source = load.sql();
    SourceSql listed = load.sql(table.relation()).as("k");
    List<Column> columns =
        Stream.concat(table.columns().stream(), Stream.of(SourceSql.MARK)).toList();
    Scan scan = scans.of(Side.DELETED_KEYS, table, columns, init);
    String exists =
        "EXISTS ("
            + source.selectValues("1", source.sameKey(listed, load.layout().shape().key()))
            + ")";
    Projection toKey = toKey(table);
    load.session()
        .read(
            listed.selectValues(
                listed.values(table.columns()) + ", " + SourceSql.mark(exists), scan.where()),
            columns,
            row -> {
              if (init) {
                scan.filter().markDelivered(row);
              } else if (scan.filter().offer(row) == DeltaFilter.Verdict.NEW
                  && row.integer(columns.size() - 1) == 0) {
                toKey.ifItFits(row).ifPresent(images::deleteKey);
              }
            });
  }

  /** Sends the current row of each key that is newly listed, or its delete. */
  void readChanges(Layout.KeyTable table) {
    Scan scan = scans.of(Side.CHANGED_KEYS, table, table.columns(), init);
    if (init) {
      scan.read(scan.filter()::markDelivered);
      return;
    }
    Projection toKey = toKey(table);
    AtomicLong least = new AtomicLong(StampField.UNSTAMPED);
    try (FingerprintTable changed = new FingerprintTable(0)) {
      scan.read(
          row -> {
            if (scan.filter().offer(row) == DeltaFilter.Verdict.NEW) {
              toKey.ifItFits(row).map(Fingerprint::of).ifPresent(changed::addIfAbsent);
              least.accumulateAndGet(table.stamps().read(row), Math::min);
            }
          });
      if (changed.size() > 0) {
        SourceSql listed = load.sql(table.relation()).as("k");
        String recent =
            least.get() == StampField.UNSTAMPED
                ? SourceSql.TRUE
                : listed.fromStamp(table.stamps(), least.get());
        sendCurrent(table, SourceSql.and(scan.where(), recent), changed);
      }
    }
  }

  private void sendCurrent(Layout.KeyTable table, String where, FingerprintTable changed) {
    Layout layout = load.layout();
    SourceSql source = load.sql();
    SourceSql listed = load.sql(table.relation()).as("k");
    List<Column> key = table.columns().subList(0, layout.shape().key().size());
    String query =
        "SELECT %s, %s, s.%s FROM %s LEFT JOIN (%s) s ON %s WHERE %s"
            .formatted(
                source.values(layout.columns()),
                listed.values(key),
                FOUND + source.sizeGuard(layout.columns()),
                listed.from(),
                source.selectValues("s.*, 1 AS " + FOUND, scans.covered(source)),
                source.sameKey(listed, layout.shape().key()),
                where);
    List<Column> columns =
        Stream.of(layout.columns(), key, List.of(SourceSql.MARK))
            .flatMap(List::stream)
            .map(column -> new Column(column.name(), column.type(), true))
            .toList();
    Projection toListedKey = toKey(table);
    Projection toOwnKey = new Projection(layout.columns(), layout.key());
    RowBuilder builder = new RowBuilder();
    int mark = columns.size() - 1;
    try (FingerprintTable sent = new FingerprintTable(changed.size())) {
      load.session()
          .read(
              query,
              columns,
              row -> {
                Optional<Row> listedKey =
                    toListedKey.ifItFits(
                        builder.addFields(row, layout.columns().size(), mark).build());
                if (listedKey.isEmpty() || !changed.take(Fingerprint.of(listedKey.get()))) {
                  return;
                }
                if (row.isNull(mark)) {
                  images.deleteKey(listedKey.get());
                } else if (sent.addIfAbsent(Fingerprint.of(toOwnKey.apply(row)))) {
                  images.add(row);
                }
              });
    }
  }

  // The table may spell the key's names in another case, so they are matched by position.
  private Projection toKey(Layout.KeyTable table) {
    List<Column> key = load.layout().key();
    List<Column> listed =
        IntStream.range(0, key.size())
            .mapToObj(i -> new Column(key.get(i).name(), table.columns().get(i).type(), true))
            .toList();
    return new Projection(listed, key);
  }
}
