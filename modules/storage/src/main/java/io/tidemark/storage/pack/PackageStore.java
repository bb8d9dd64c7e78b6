package io.tidemark.storage.pack;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import io.tidemark.storage.database.Database;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.postgresql.PGStatement;

/**
 * The packages, in Tidemark's own database. A batch stays while a source or store holds it; {@link
 * PackageSweeper} lets go of the holds that no request, opening or pointer needs.
 */
public final class PackageStore {
  private final Database database;

  public PackageStore(Database database) {
    this.database = database;
  }

  /**
   * Packages that one attempt of a source or store writes.
   *
   * @param attempt a number that the owner passes once this attempt can no longer commit, such as a
   *     store's next request number. Empty for work outside that sequence (uploads, a store's
   *     stock), which is given a day to be claimed.
   */
  public Packages of(UUID owner, OptionalLong attempt) {
    return new Packages() {
      @Override
      public void write(UUID batch, int number, byte[] data) {
        writeAll(owner, attempt, List.of(new PackageBuffer.Parcel(batch, number, data)));
      }

      @Override
      public byte[] read(UUID batch, int number) {
        return PackageStore.this.read(batch, number);
      }
    };
  }

  public PackageSweeper sweeper() {
    return new PackageSweeper(database);
  }

  /** Stores packages with one commit. */
  void writeAll(UUID owner, OptionalLong attempt, List<PackageBuffer.Parcel> parcels) {
    database.transaction(
        "store a package",
        handle -> {
          PreparedBatch insert =
              handle.prepareBatch(
                  """
                  WITH held AS (
                    INSERT INTO tidemark.hold (batch, owner, attempt) VALUES (?, ?, ?)
                    ON CONFLICT DO NOTHING)
                  INSERT INTO tidemark.package (batch, number, data) VALUES (?, ?, ?)""");
          for (PackageBuffer.Parcel parcel : parcels) {
            insert.add(
                parcel.batch(), owner, attempt, parcel.batch(), parcel.number(), parcel.data());
          }
          insert.execute();
        });
  }

  public byte[] read(UUID batch, int number) {
    return find(batch, number)
        .orElseThrow(
            () ->
                ErrorCode.GONE.because(
                    "Package " + number + " of this request is no longer kept.",
                    "Start over with a new init."));
  }

  public Optional<byte[]> find(UUID batch, int number) {
    return database.call(
        "read a package",
        handle -> {
          try (PreparedStatement select =
              handle
                  .getConnection()
                  .prepareStatement(
                      "SELECT data FROM tidemark.package WHERE batch = ? AND number = ?")) {
            // Binary transfer from the first use on; as text, a package is twice the size.
            select.unwrap(PGStatement.class).setPrepareThreshold(-1);
            select.setObject(1, batch);
            select.setInt(2, number);
            try (ResultSet row = select.executeQuery()) {
              return row.next() ? Optional.of(row.getBytes(1)) : Optional.<byte[]>empty();
            }
          }
        });
  }

  /** Holds a batch that another owner wrote, and still holds, for an attempt of this one. */
  public void share(Batch batch, UUID owner, long attempt) {
    database.call(
        "share a request's packages",
        handle ->
            handle.execute(
                """
        INSERT INTO tidemark.hold (batch, owner, attempt) VALUES (?, ?, ?)
        ON CONFLICT (batch, owner) DO UPDATE SET attempt = excluded.attempt, request = NULL""",
                batch.id(),
                owner,
                attempt));
  }
}
