package io.tidemark.server.node;

import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a node has started. It stops them in reverse order, at the latest when the JVM ends. */
final class Parts implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Parts.class);

  private final Deque<AutoCloseable> started = new ArrayDeque<>();

  Parts() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "tidemark-stop"));
  }

  synchronized <T extends AutoCloseable> T add(T part) {
    started.push(part);
    return part;
  }

  /** A second caller waits for the first, so that the JVM does not end while one is at work. */
  @Override
  public synchronized void close() {
    while (!started.isEmpty()) {
      AutoCloseable part = started.pop();
      try {
        part.close();
      } catch (Exception e) {
        LOG.warn("Could not stop {} in good order", part.getClass().getSimpleName(), e);
      }
    }
  }
}
