package io.tidemark.cluster.store;

import io.tidemark.model.checksum.ChecksumSql;
import io.tidemark.model.checksum.Checksums;
import io.tidemark.model.request.Request;
import io.tidemark.model.row.PostgresSql;
import io.tidemark.storage.pack.ScratchPackages;
import io.tidemark.storage.store.StoreTable;
import java.util.List;
import java.util.Optional;

/** A store that feeds another. */
record StoreWitness(StoreTable table, ScratchPackages scratch) implements Witness {
  @Override
  public boolean hasChecksums() {
    return true;
  }

  @Override
  public Optional<Checksums> checksums(ChecksumSql sql) {
    return Optional.of(table.checksums(from -> sql.ofFeed(from, "true", PostgresSql::name)));
  }

  @Override
  public Account account(Optional<Doubt> doubt) {
    Request stock =
        table.stock(
            doubt
                .map(rows -> rows.sql().feedRowsIn(rows.buckets(), PostgresSql::name))
                .orElse("true"));
    scratch.adopt(stock.content().batch());
    return new Account(stock.number(), List.of(), stock.content(), doubt.isPresent());
  }
}
