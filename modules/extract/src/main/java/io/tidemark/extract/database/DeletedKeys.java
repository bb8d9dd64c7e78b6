package io.tidemark.extract.database;

import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.fingerprint.FingerprintTable;
import io.tidemark.model.fingerprint.KeyHasher;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.Row;
import io.tidemark.model.row.RowBuilder;
import io.tidemark.model.row.Values;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** The keys that a load deletes. Several of its steps may find the same one. For one thread. */
final class DeletedKeys implements AutoCloseable {
  private final List<Column> columns;
  private final boolean respells;
  private final KeyHasher hasher;
  private final FingerprintTable exact = new FingerprintTable(0);
  private final FingerprintTable alike = new FingerprintTable(0);
  private final RowBuilder builder = new RowBuilder();

  DeletedKeys(Layout layout) {
    columns = layout.key();
    respells = layout.keysCanBeRespelled();
    hasher = KeyHasher.leading(columns);
  }

  /** Tells whether the key is new here. */
  boolean add(Row key) {
    if (respells) {
      alike.addIfAbsent(folded(key));
    }
    return exact.addIfAbsent(hasher.of(key));
  }

  /** Whether one of them differs from the key only in case, accents or spaces at its end. */
  boolean hasAlike(Row key) {
    return alike.contains(folded(key));
  }

  private Fingerprint folded(Row key) {
    for (int field = 0; field < columns.size(); field++) {
      if (Values.read(columns.get(field).type().kind(), key, field) instanceof String text) {
        builder.addText(
            StringUtils.stripAccents(ColumnType.unpadded(text)).toLowerCase(Locale.ROOT));
      } else {
        builder.addField(key, field);
      }
    }
    return hasher.of(builder.build());
  }

  @Override
  public void close() {
    exact.close();
    alike.close();
  }
}
