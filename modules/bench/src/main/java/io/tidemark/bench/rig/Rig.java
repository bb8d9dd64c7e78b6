package io.tidemark.bench.rig;

import com.google.common.base.Suppliers;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import io.tidemark.testing.process.Launcher;
import io.tidemark.testing.process.NodeProcess;
import io.tidemark.testing.process.Processes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A durable PostgreSQL with a source and a target database, and a node on default settings. */
public final class Rig implements AutoCloseable {
  private final int rows;
  private final Path folder;
  private final TestPostgres postgres;
  private final Launcher launcher;
  private final TestDatabase source;
  private final TestDatabase target;
  private final List<Runnable> endings = new CopyOnWriteArrayList<>();
  private final Supplier<Tidemark> tidemark = Suppliers.memoize(this::startNode);
  private final Map<String, CostItems> tables = new HashMap<>();

  public Rig(int rows) throws IOException {
    this.rows = rows;
    folder = Files.createTempDirectory("tidemark-bench");
    atEnd(() -> Processes.succeed("rm", "-rf", folder.toString()));
    launcher =
        new Launcher(Path.of("tidemark"), folder)
            .with("TIDEMARK_TOKEN", UUID.randomUUID().toString());
    postgres =
        new TestPostgres(
            "fsync=on",
            "shared_buffers=2GB",
            "max_wal_size=8GB",
            "maintenance_work_mem=512MB",
            "work_mem=64MB",
            "wal_level=logical");
    atEnd(postgres::close);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    source = createDatabase("source");
    target = createDatabase("target");
  }

  public int rows() {
    return rows;
  }

  public Path folder() {
    return folder;
  }

  public int port() {
    return postgres.port();
  }

  public Launcher launcher() {
    return launcher;
  }

  public TestDatabase source() {
    return source;
  }

  /** Holds the peers' tables, and is the node's database. */
  public TestDatabase target() {
    return target;
  }

  /** The running node, started at first use. */
  public Tidemark tidemark() {
    return tidemark.get();
  }

  /** A table of the source database, filled at first use. */
  public CostItems costItems(String table, int count) {
    return tables.computeIfAbsent(table, unused -> new CostItems(source, table, count));
  }

  /** The table that inits read and deltas then change. */
  public CostItems costItems() {
    return costItems("cost_item", rows);
  }

  /** Replaces any database of that name. */
  public TestDatabase createDatabase(String name) {
    postgres.database("postgres").execute("DROP DATABASE IF EXISTS " + name + " WITH (FORCE)");
    postgres.database("postgres").execute("CREATE DATABASE " + name);
    return postgres.database(name);
  }

  /** So that no run pays for the writes of the one before. */
  public void checkpoint() {
    source.execute("CHECKPOINT");
  }

  public Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a configuration whose connection "erp" is the source database. */
  public String configuration(String sources, String stores) {
    return configuration("erp", source, sources, stores);
  }

  /** {@code sources} and {@code stores} are the members of YAML maps, in flow style. */
  public String configuration(
      String connection, TestDatabase database, String sources, String stores) {
    String text = "{connections: {%s: {url: \"%s\"}}, sources: {%s}, stores: {%s}}\n";
    return write(
            "tidemark.yaml",
            text.formatted(connection, database.url(), sources, stores).replace('\n', ' '))
        .toString();
  }

  public String describe() {
    return String.format(
        Locale.ROOT,
        "%,d rows, %d cores, PostgreSQL %s, Java %s.",
        rows,
        Runtime.getRuntime().availableProcessors(),
        source.rows("SHOW server_version").get(0),
        Runtime.version());
  }

  /** Endings run in reverse order. */
  public void atEnd(Runnable ending) {
    endings.add(0, ending);
  }

  @Override
  public synchronized void close() {
    while (!endings.isEmpty()) {
      endings.remove(0).run();
    }
  }

  private Tidemark startNode() {
    NodeProcess node = launcher.serve("--db", target.url());
    atEnd(node::close);
    return new Tidemark(this, node.awaitReady());
  }
}
