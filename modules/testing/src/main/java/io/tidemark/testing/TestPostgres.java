package io.tidemark.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A real, throwaway PostgreSQL server on loopback. */
public final class TestPostgres implements AutoCloseable {
  private static final boolean ROOT = System.getProperty("user.name").equals("root");
  private static @Nullable TestPostgres shared;

  private final Path home;
  private final int port = Ports.free();
  private final List<String> settings;
  private final AtomicInteger databases = new AtomicInteger();

  /** Starts a server of the caller's own, with settings such as {@code fsync=on}. */
  public TestPostgres(String... settings) {
    this.settings = List.of(settings);
    try {
      home = Files.createTempDirectory("tidemark-postgres");
      if (ROOT) {
        Files.setOwner(
            home,
            FileSystems.getDefault()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName("nobody"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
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
    String options =
        Stream.concat(
                Stream.of(
                    "port=" + port,
                    "listen_addresses=127.0.0.1",
                    "unix_socket_directories=",
                    "max_prepared_transactions=4",
                    "timezone=UTC"),
                settings.stream())
            .map(setting -> "-c " + setting)
            .collect(joining(" "));
    run("pg_ctl", "-w", "-l", home.resolve("log").toString(), "-o", options, "start");
  }

  /** Stops the server with no checkpoint, as a crash would. */
  public void crash() {
    run("pg_ctl", "-m", "immediate", "stop");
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
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void run(String program, String... arguments) {
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(
        List.of("/usr/lib/postgresql/15/bin/" + program, "-D", home.resolve("data").toString()));
    command.addAll(List.of(arguments));
    try {
      Process process =
          new ProcessBuilder(command).directory(home.toFile()).redirectErrorStream(true).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException(program + " failed: " + output);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
