package io.tidemark.testing;

import io.tidemark.postgres.BundledPostgres;
import io.tidemark.postgres.Folders;
import io.tidemark.postgres.PostgresServer;
import io.tidemark.postgres.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A real, throwaway PostgreSQL server on loopback. */
public final class TestPostgres implements AutoCloseable {
  private static final Path INSTALLED = Path.of("/usr/lib/postgresql");
  private static @Nullable TestPostgres shared;

  private final PostgresServer server;
  private final int port = Ports.free();
  private final List<String> settings =
      new ArrayList<>(List.of("max_prepared_transactions=4", "timezone=UTC"));
  private final AtomicInteger databases = new AtomicInteger();

  /** Starts a server of the caller's own, with settings such as {@code fsync=on}. */
  public TestPostgres(String... settings) {
    this.settings.addAll(List.of(settings));
    try {
      server = new PostgresServer(programs(), Files.createTempDirectory("tidemark-postgres"));
      server.initialize("--username=postgres", "--auth=trust");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    start();
  }

  /** One server for all tests of this JVM. Each test takes a {@link #newDatabase}. */
  public static synchronized TestPostgres shared() {
    if (shared == null) {
      shared = new TestPostgres("fsync=off");
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  public void start() {
    try {
      server.start(port, settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Stops the server with no checkpoint, as a crash would. */
  public void crash() {
    try {
      server.crash();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The folder of its database files. */
  public Path data() {
    return server.data();
  }

  public int port() {
    return port;
  }

  public TestDatabase database(String name) {
    return new TestDatabase("jdbc:postgresql://127.0.0.1:" + port + "/" + name + "?user=postgres");
  }

  public TestDatabase newDatabase() {
    String name = "test" + databases.incrementAndGet();
    database("postgres").execute("CREATE DATABASE " + name);
    return database(name);
  }

  @Override
  public void close() {
    crash();
    try {
      Folders.delete(server.data());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The oldest supported version that is installed in Debian's layout, since the embedded database
   * tests a new one. Else, or with {@code -Dpostgres.bundled}, the bundled one.
   */
  private static Programs programs() throws IOException {
    Optional<Path> installed =
        IntStream.range(15, 30)
            .mapToObj(version -> INSTALLED.resolve(version + "/bin"))
            .filter(bin -> Files.isExecutable(bin.resolve("initdb")))
            .findFirst();
    return installed.isPresent() && !Boolean.getBoolean("postgres.bundled")
        ? new Programs(installed.get())
        : BundledPostgres.unpack(Path.of("target"));
  }
}
