package io.tidemark.testing;

import io.tidemark.postgres.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/**
 * A real, throwaway MariaDB server on loopback, whose system time zone is {@link #ZONE}. With
 * {@code -Dmysqld=PATH} it is that MySQL server instead.
 */
public final class TestMariaDb implements AutoCloseable {
  public static final ZoneId ZONE = ZoneId.of("America/New_York");

  private static final Optional<String> MYSQL = Optional.ofNullable(System.getProperty("mysqld"));
  private static final Path SERVER = Path.of(MYSQL.orElse("/usr/sbin/mariadbd"));
  private static final Duration LONGEST_START = Duration.ofMinutes(2);
  private static @Nullable TestMariaDb shared;

  private final int port = Ports.free();
  private final AtomicInteger databases = new AtomicInteger();
  private final Path folder;
  private final Process process;

  private TestMariaDb() throws IOException, InterruptedException {
    folder = Files.createTempDirectory("tidemark-mariadb");
    Process installer =
        MYSQL.isPresent()
            ? start(SERVER.toString(), "--initialize-insecure")
            : start(
                "mariadb-install-db", "--auth-root-authentication-method=normal", "--skip-test-db");
    if (installer.waitFor() != 0) {
      throw failure();
    }
    process =
        start(
            SERVER.toString(),
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + folder.resolve("socket"),
            "--loose-mysqlx=OFF",
            "--character-set-server=utf8mb4",
            "--innodb-flush-log-at-trx-commit=0");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    awaitReady();
  }

  /**
   * One server for all tests of this JVM. Where none is installed it skips the test, except in CI.
   */
  public static synchronized TestMariaDb shared() {
    if (!isInstalled()) {
      String missing = "there is no " + SERVER + ". Install mariadb-server.";
      if (System.getenv("CI") != null) {
        throw new IllegalStateException("CI may not skip the MariaDB tests, and " + missing);
      }
      System.err.println("Skipped a MariaDB test: " + missing);
      Assumptions.abort(missing);
    }
    if (shared == null) {
      try {
        shared = new TestMariaDb();
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException("MariaDB did not start", e);
      }
    }
    return shared;
  }

  public static boolean isInstalled() {
    return Files.isExecutable(SERVER);
  }

  public int port() {
    return port;
  }

  public TestDatabase database(String name) {
    return new TestDatabase(
        "jdbc:mariadb://127.0.0.1:" + port + "/" + name + "?user=root&allowMultiQueries=true");
  }

  public TestDatabase newDatabase() {
    String name = "test" + databases.incrementAndGet();
    database("mysql").execute("CREATE DATABASE " + name);
    return database(name);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    try {
      Folders.delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Process start(String program, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name")));
    command.addAll(List.of(options));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("TZ", ZONE.getId());
    return builder.redirectOutput(folder.resolve("log").toFile()).start();
  }

  private void awaitReady() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(LONGEST_START);
    while (process.isAlive() && Instant.now().isBefore(deadline)) {
      try (Connection unused = database("mysql").connect()) {
        return;
      } catch (SQLException e) {
        Thread.sleep(50);
      }
    }
    throw failure();
  }

  private IOException failure() throws IOException {
    return new IOException(Files.readString(folder.resolve("log")));
  }
}
