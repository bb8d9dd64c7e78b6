package io.tidemark.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A PostgreSQL server on loopback, over one folder of database files. It runs in a session of its
 * own, so that Ctrl-C does not stop it under a node that is still draining.
 */
public record PostgresServer(Programs programs, Path data) {
  private static final String START_LOG = "start.log";
  private static final String WAIT_SECONDS = "--timeout=3600";
  private static final Duration OLD_SESSIONS_END_WITHIN = Duration.ofSeconds(60);

  /** Makes the database files in an empty folder. They are not yet flushed to disk. */
  public void initialize(String... options) throws IOException {
    Folders.createPrivate(data);
    Account.own(data);
    List<String> arguments = new ArrayList<>(List.of("--encoding=UTF8", "--locale=C", "--no-sync"));
    arguments.addAll(List.of(options));
    programs.run(data, "", "initdb", arguments);
  }

  /** Runs one statement for each line, while the server is stopped. */
  public void executeAlone(String database, String statements) throws IOException {
    programs.run(
        data,
        statements,
        "postgres",
        List.of("--single", "-F", "-c", "exit_on_error=on", database));
  }

  public void flush() throws IOException {
    programs.run(data, "", "initdb", List.of("--sync-only"));
  }

  /**
   * Returns once the server takes connections. One that was left running on these files is stopped
   * first, so the caller must know that nobody else uses them.
   */
  public void start(int port, List<String> settings) throws IOException {
    stop();
    String options =
        Stream.concat(
                Stream.of(
                    mark(),
                    "port=" + port,
                    "listen_addresses=" + Loopback.ADDRESS,
                    "unix_socket_directories="),
                settings.stream())
            .map(setting -> "-c " + setting)
            .collect(joining(" "));
    Instant deadline = Instant.now().plus(OLD_SESSIONS_END_WITHIN);
    while (!tryStart(options)) {
      if (Instant.now().isAfter(deadline)) {
        throw new IOException("processes of an earlier server still use " + data);
      }
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
    }
  }

  /** Ends all sessions and writes a checkpoint. Does nothing if the server is not running. */
  public void stop() throws IOException {
    stop("fast");
  }

  /** Stops with no checkpoint, so that the next start recovers from the log. */
  public void crash() throws IOException {
    stop("immediate");
  }

  private void stop(String mode) throws IOException {
    try {
      if (running()) {
        programs.run(data, "", "pg_ctl", List.of("stop", WAIT_SECONDS, "--mode=" + mode));
      }
    } catch (IOException e) {
      if (running()) {
        throw e;
      }
    }
  }

  /** False while sessions of a server that was killed are still ending. */
  private boolean tryStart(String options) throws IOException {
    // PostgreSQL would refuse to start if another process had since got the number in this file.
    // Its check of the shared memory still keeps two servers off the same files.
    Files.deleteIfExists(pidFile());
    Path log = data.resolve(START_LOG);
    Files.deleteIfExists(log);
    try {
      programs.run(
          data, "", "pg_ctl", List.of("start", WAIT_SECONDS, "-l", START_LOG, "-o", options));
      return true;
    } catch (IOException e) {
      if (!Files.exists(log)) {
        throw e;
      }
      String said = new String(Files.readAllBytes(log), UTF_8).strip();
      if (said.contains("pre-existing shared memory block")) {
        return false;
      }
      throw new IOException("postgres failed: " + said, e);
    }
  }

  private boolean running() throws IOException {
    if (!Files.exists(pidFile())) {
      return false;
    }
    String mark = mark();
    return Files.readAllLines(pidFile()).stream()
        .findFirst()
        .filter(line -> line.matches("\\d{1,18}"))
        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)))
        .flatMap(process -> process.info().commandLine())
        .filter(command -> command.contains(mark))
        .isPresent();
  }

  /** A setting that tells this folder's server from any other process, even that of a copy. */
  private String mark() throws IOException {
    Object file = Files.readAttributes(data, BasicFileAttributes.class).fileKey();
    return "cluster_name=tidemark-%08x".formatted(file.hashCode());
  }

  private Path pidFile() {
    return data.resolve("postmaster.pid");
  }
}
