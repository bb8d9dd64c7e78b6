package io.tidemark.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A folder with PostgreSQL's programs. */
public record Programs(Path bin) {
  /** Runs a program on the database files in {@code data}. A failure carries its output. */
  public void run(Path data, String input, String program, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>(Account.prefix());
    command.add(bin.resolve(program).toAbsolutePath().toString());
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).directory(data.toFile());
    // The server has no use for the passwords in a node's environment, nor for its PG variables.
    builder.environment().keySet().retainAll(Set.of("PATH"));
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("PGDATA", Account.workingFolder(data));
    complete(program, builder, new ByteArrayInputStream(input.getBytes(UTF_8)));
  }

  static void complete(String program, ProcessBuilder builder, InputStream input)
      throws IOException {
    Process process = builder.redirectErrorStream(true).start();
    try (OutputStream pipe = process.getOutputStream()) {
      input.transferTo(pipe);
    } catch (IOException e) {
      // The program has stopped reading. Its status and output say why.
    }
    try (InputStream pipe = process.getInputStream()) {
      String output = new String(pipe.readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(program + " failed: " + output.strip());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for " + program);
    }
  }
}
