package io.tidemark.testing.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** Runs programs to their end. */
public final class Processes {
  private static final Duration LIMIT = Duration.ofMinutes(20);

  private Processes() {}

  /** Throws if the program fails. */
  @CanIgnoreReturnValue
  public static Outcome succeed(String... command) {
    return run(new ProcessBuilder(command)).succeeded();
  }

  public static Outcome run(ProcessBuilder command) {
    try {
      Path out = Files.createTempFile("tidemark", ".out");
      Path err = Files.createTempFile("tidemark", ".err");
      try {
        return run(command, out, err);
      } finally {
        Files.delete(out);
        Files.delete(err);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The most resident memory that the process has had, or 0 where the system does not tell. */
  static long peakMegabytes(Process process) {
    try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
      return lines
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException | UncheckedIOException e) {
      return 0;
    }
  }

  private static Outcome run(ProcessBuilder command, Path out, Path err)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    process.getOutputStream().close();
    long peak = 0;
    while (!process.waitFor(50, MILLISECONDS)) {
      peak = Math.max(peak, peakMegabytes(process));
      if (System.nanoTime() - start > LIMIT.toNanos()) {
        process.destroyForcibly();
        throw new IllegalStateException(command.command() + " did not end: " + text(err));
      }
    }
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    return new Outcome(process.exitValue(), text(out), text(err), time, peak);
  }

  static String text(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
