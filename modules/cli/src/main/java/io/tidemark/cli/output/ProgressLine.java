package io.tidemark.cli.output;

import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.RequestReport;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The rows that loads have read so far, redrawn in place for a person and hidden from others. */
public final class ProgressLine implements AutoCloseable {
  private static final String ERASE = "\r\u001b[K";

  private final Terminal terminal;
  private final boolean visible;
  private final long began = System.nanoTime();
  private final Map<String, Long> rowsBySource = new HashMap<>();

  public ProgressLine(Terminal terminal) {
    this.terminal = terminal;
    this.visible = terminal.isInteractive();
  }

  /** How often it wants news. */
  public Duration interval() {
    return Duration.ofSeconds(visible ? 1 : 20);
  }

  public synchronized void show(LoadReport load) {
    if (visible) {
      long delivered = load.requests().stream().mapToLong(RequestReport::rows).sum();
      rowsBySource.merge(load.source(), Math.max(load.rowsRead(), delivered), Math::max);
      long rows = rowsBySource.values().stream().mapToLong(Long::longValue).sum();
      Duration spent = Duration.ofNanos(System.nanoTime() - began);
      terminal.err().print(ERASE + describe(load, rows, spent));
    }
  }

  static String describe(LoadReport load, long rows, Duration spent) {
    return Text.harmless(load.source())
        + ": "
        + load.state()
        + ", "
        + Text.count(rows, "row")
        + ", "
        + Text.number(rows * 1000 / Math.max(1, spent.toMillis()))
        + " rows/s, "
        + Text.duration(spent);
  }

  @Override
  public synchronized void close() {
    if (!rowsBySource.isEmpty()) {
      terminal.err().print(ERASE);
    }
  }
}
