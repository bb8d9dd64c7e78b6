package io.tidemark.storage.pack;

import io.tidemark.model.pack.Packages;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;

/** Gathers the small packages of one attempt, so that many cost one commit. For one thread. */
public final class PackageBuffer implements Packages {
  private static final int FLUSH_BYTES = 256 << 10;

  @SuppressWarnings("ArrayRecordComponent") // Parcels are never compared.
  record Parcel(UUID batch, int number, byte[] data) {}

  private final PackageStore store;
  private final UUID owner;
  private final long attempt;
  private final List<Parcel> waiting = new ArrayList<>();
  private long bytes;

  /** {@code attempt} is as in {@link PackageStore#of}. */
  public PackageBuffer(PackageStore store, UUID owner, long attempt) {
    this.store = store;
    this.owner = owner;
    this.attempt = attempt;
  }

  /** The package is durable only after {@link #flush}. */
  @Override
  public void write(UUID batch, int number, byte[] data) {
    waiting.add(new Parcel(batch, number, data));
    bytes += data.length;
    if (bytes >= FLUSH_BYTES) {
      flush();
    }
  }

  @Override
  public byte[] read(UUID batch, int number) {
    flush();
    return store.read(batch, number);
  }

  public void flush() {
    if (!waiting.isEmpty()) {
      store.writeAll(owner, OptionalLong.of(attempt), waiting);
      waiting.clear();
      bytes = 0;
    }
  }
}
