package io.tidemark.storage.pack;

import io.tidemark.model.pack.Batch;
import io.tidemark.model.pack.Packages;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Packages that are removed on close, unless they are kept. For work outside any attempt. */
public final class ScratchPackages implements Packages, AutoCloseable {
  private final PackageStore store;
  private final UUID owner;
  private final Packages packages;
  private final Set<UUID> written = ConcurrentHashMap.newKeySet();

  public ScratchPackages(PackageStore store, UUID owner) {
    this.store = store;
    this.owner = owner;
    packages = store.of(owner, OptionalLong.empty());
  }

  @Override
  public void write(UUID batch, int number, byte[] data) {
    written.add(batch);
    packages.write(batch, number, data);
  }

  @Override
  public byte[] read(UUID batch, int number) {
    return packages.read(batch, number);
  }

  /** Adds a batch that the same owner wrote by another way. */
  public void adopt(Batch batch) {
    written.add(batch.id());
  }

  public void keep() {
    written.clear();
  }

  @Override
  public void close() {
    if (!written.isEmpty()) {
      store.sweeper().discard(owner, written);
    }
  }
}
