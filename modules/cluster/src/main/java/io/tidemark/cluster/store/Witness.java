package io.tidemark.cluster.store;

import io.tidemark.model.checksum.Buckets;
import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.request.Content;
import java.util.List;
import java.util.Optional;

/** A feed, as something to hold a store against. */
interface Witness {
  /**
   * The feed's rows at one moment.
   *
   * @param head its last request until then
   * @param waiting what its next loads would deliver
   * @param stock its rows with all of that in them
   * @param narrowed whether the stock has only the buckets that were asked for
   */
  record Account(long head, List<Content> waiting, Content stock, boolean narrowed) {}

  /** The buckets to which an account may keep. */
  record Doubt(ChecksumSql sql, Buckets buckets) {}

  boolean hasChecksums();

  Optional<Checksums> checksums(ChecksumSql sql);

  Account account(Optional<Doubt> doubt);
}
