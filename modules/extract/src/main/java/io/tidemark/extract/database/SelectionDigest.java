package io.tidemark.extract.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.json.Json;
import io.tidemark.model.row.Row;
import java.util.Optional;
import java.util.function.Consumer;

/** Tells, whatever their order, whether a selection has the rows that it had at the last load. */
final class SelectionDigest implements Consumer<Row> {
  private final Load load;
  private final String where;
  private long rows;
  private long first;
  private long second;

  SelectionDigest(Load load, String where) {
    this.load = load;
    this.where = where;
  }

  /**
   * Whether a scheduled poll may deliver nothing. It reads the rows and stores none, so only a poll
   * that finds a change reads them twice.
   */
  static boolean isUnchanged(Load load, String where, Optional<String> last) {
    if (!load.job().scheduled() || load.wantsStock() || last.isEmpty()) {
      return false;
    }
    SelectionDigest now = new SelectionDigest(load, where);
    load.readMany(where, now);
    return now.value().equals(last.get());
  }

  @Override
  public void accept(Row row) {
    Fingerprint print = Fingerprint.of(row);
    rows++;
    first += print.first();
    second += print.second();
  }

  String value() {
    String reading = where + Json.write(load.layout().source()) + load.layout().shape();
    return "%d-%x-%x-%s"
        .formatted(rows, first, second, Hashing.farmHashFingerprint64().hashString(reading, UTF_8));
  }
}
