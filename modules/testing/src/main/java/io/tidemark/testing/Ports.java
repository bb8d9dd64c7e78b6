package io.tidemark.testing;

import io.tidemark.postgres.Loopback;

/** Finds ports for servers that tests start. */
public final class Ports {
  private Ports() {}

  public static int free() {
    return Loopback.freePort(0);
  }
}
