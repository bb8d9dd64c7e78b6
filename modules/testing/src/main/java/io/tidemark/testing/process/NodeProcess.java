package io.tidemark.testing.process;

import static com.google.common.base.Preconditions.checkState;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.postgres.Loopback;
import io.tidemark.testing.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A real {@code tidemark serve}, which a test can stop, kill, freeze and start again. */
public final class NodeProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Launcher launcher;
  private final List<String> arguments;
  private final String address = Loopback.ADDRESS + ":" + Ports.free();
  private final Path log;
  private Process process;

  NodeProcess(Launcher launcher, List<String> options) {
    this.launcher = launcher;
    arguments = Stream.concat(Stream.of("serve", "--http", address), options.stream()).toList();
    log = launcher.folder().resolve("node-" + address + ".log");
    process = launch();
  }

  public String url() {
    return "http://" + address;
  }

  /** The command line, pointed at this node. */
  public Launcher cli() {
    return launcher.with("TIDEMARK_URL", url());
  }

  /** The HTTP API, with the launcher's {@code TIDEMARK_TOKEN} if it has one. */
  public HttpCalls http() {
    return new HttpCalls(url(), launcher.environment().getOrDefault("TIDEMARK_TOKEN", ""));
  }

  @CanIgnoreReturnValue
  public NodeProcess awaitReady() {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (http().get("/health/ready").status() != 200) {
      if (endsWithin(Duration.ofMillis(100)) || Instant.now().isAfter(deadline)) {
        process.destroyForcibly();
        throw new IllegalStateException("The node did not become ready: " + log());
      }
    }
    return this;
  }

  /** Starts the node again after it has ended, with the same options and port. */
  @CanIgnoreReturnValue
  public NodeProcess restart() {
    checkState(!process.isAlive(), "the node is still running");
    process = launch();
    return this;
  }

  /** Sends SIGTERM, and gives the exit status. */
  @CanIgnoreReturnValue
  public int stop() {
    process.destroy();
    return awaitExit();
  }

  public void kill() {
    process.destroyForcibly();
    awaitExit();
  }

  public void freeze() {
    signal("STOP");
  }

  public void thaw() {
    signal("CONT");
  }

  @CanIgnoreReturnValue
  public int awaitExit() {
    if (!endsWithin(PATIENCE)) {
      process.destroyForcibly();
      throw new IllegalStateException("The node did not end: " + log());
    }
    return process.exitValue();
  }

  public boolean alive() {
    return process.isAlive();
  }

  public long peakMegabytes() {
    return Processes.peakMegabytes(process);
  }

  /** All that the node has printed, in all its lives. */
  public String log() {
    return Processes.text(log);
  }

  /** Stops in good order, since a node that is killed leaves its embedded database running. */
  @Override
  public void close() {
    if (process.isAlive()) {
      thaw();
      stop();
    }
  }

  private Process launch() {
    try {
      ProcessBuilder command = launcher.command(arguments).redirectErrorStream(true);
      return command.redirectOutput(Redirect.appendTo(log.toFile())).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void signal(String name) {
    Processes.succeed("sh", "-c", "kill -" + name + " " + process.pid());
  }

  private boolean endsWithin(Duration time) {
    try {
      return process.waitFor(time.toMillis(), MILLISECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
