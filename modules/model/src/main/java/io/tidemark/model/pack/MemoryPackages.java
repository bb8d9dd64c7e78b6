package io.tidemark.model.pack;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Packages in the heap, for batches that are known to be small. */
public final class MemoryPackages implements Packages {
  private record Address(UUID batch, int number) {}

  private final Map<Address, byte[]> packages = new ConcurrentHashMap<>();

  @Override
  public void write(UUID batch, int number, byte[] data) {
    packages.put(new Address(batch, number), data);
  }

  @Override
  public byte[] read(UUID batch, int number) {
    return requireNonNull(packages.get(new Address(batch, number)), "no such package");
  }
}
