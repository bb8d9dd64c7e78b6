package io.tidemark.extract.database;

import io.tidemark.extract.delta.KeyLists;
import io.tidemark.extract.delta.Projection;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.pack.BatchWriter;
import io.tidemark.model.pointer.KeyList;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.RecordMode;
import io.tidemark.model.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Finds the keys that have gone since the last load, in bounded memory.
 *
 * @param covered the predicate of the rows whose keys count
 */
record KeyComparison(Load load, String covered) {
  boolean isNeeded() {
    return load.layout().comparesKeys() || load.layout().keysCanBeRespelled();
  }

  /** The keys there are now, and with them those of {@code earlier}, whose deletes are not sent. */
  KeyList list(Optional<KeyList> earlier) {
    List<Column> key = load.layout().key();
    BatchWriter batch = new BatchWriter(load.job().packages());
    earlier.ifPresent(
        list -> KeyLists.read(load.job(), list, key, row -> batch.add(RecordMode.NEW, row)));
    readCurrent(row -> batch.add(RecordMode.NEW, row));
    return new KeyList(key, batch.finish());
  }

  /** Makes the list from rows that a load reads anyway, which spares the source a query. */
  KeyList listOf(Consumer<Consumer<Row>> reading) {
    List<Column> key = load.layout().key();
    Projection toKey = new Projection(load.layout().columns(), key);
    BatchWriter batch = new BatchWriter(load.job().packages());
    reading.accept(row -> batch.add(RecordMode.NEW, toKey.apply(row)));
    return new KeyList(key, batch.finish());
  }

  /** Deletes each key that has gone, and gives the list for the next load. */
  KeyList sendDeletes(Optional<KeyList> earlier, Images images) {
    return compare(earlier, images::deleteKey);
  }

  /** Deletes only those keys that the source has, or the images delete, in another spelling. */
  KeyList sendOldSpellings(Optional<KeyList> earlier, Images images) {
    KeyLookup lookup = KeyLookup.forKeys(load, covered, images::deleteKey);
    KeyList next =
        compare(
            earlier,
            gone -> {
              if (images.deletesAlike(gone)) {
                images.deleteKey(gone);
              } else {
                lookup.add(gone);
              }
            });
    lookup.flush();
    return next;
  }

  private KeyList compare(Optional<KeyList> earlier, Consumer<Row> gone) {
    if (earlier.isEmpty()) {
      return list(earlier);
    }
    KeyList list = earlier.get();
    List<Column> key = load.layout().key();
    KeyHasher hasher = KeyHasher.leading(key);
    AtomicBoolean gained = new AtomicBoolean();
    try (FingerprintTable missing = new FingerprintTable(list.batch().rows())) {
      KeyLists.read(load.job(), list, key, row -> missing.addIfAbsent(hasher.of(row)));
      readCurrent(
          row -> {
            if (!missing.take(hasher.of(row))) {
              gained.set(true);
            }
          });
      if (missing.size() == 0) {
        return gained.get() ? list(Optional.empty()) : list;
      }
      KeyLists.read(
          load.job(),
          list,
          key,
          row -> {
            if (missing.take(hasher.of(row))) {
              gone.accept(row);
            }
          });
    }
    return list(Optional.empty());
  }

  private void readCurrent(Consumer<Row> keys) {
    List<Column> key = load.layout().key();
    load.session().read(load.sql().select(key, covered), key, keys);
  }
}
