package io.tidemark.extract.delta;

import io.tidemark.model.fingerprint.Fingerprint;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.Row;
import java.util.List;

/** Takes the fingerprints of some columns of rows. */
public final class RowHasher {

  private final Projection hashed;

  public RowHasher(List<Column> columns, List<Column> hashed) {
    this.hashed = new Projection(columns, hashed);
  }

  public Fingerprint of(Row row) {
    return Fingerprint.of(hashed.apply(row));
  }
}
