package io.tidemark.extract;

import io.tidemark.model.catalog.SourceDescription;
import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import java.util.Optional;

/** A source that can sum up its rows as a store does, so that few of them need be read. */
public interface Checksummed {
  /** Of the rows that the pointer covers. Empty where its columns have changed. */
  Optional<Checksums> checksums(SourceDescription known, Job job, ChecksumSql sql);

  /**
   * Like {@link Extractor#extract}, but a delta's stock has only the rows in these buckets. Where
   * the content replaces all rows, the stock is whole too.
   */
  Extraction extract(SourceDescription known, Job job, ChecksumSql sql, Buckets buckets);
}
