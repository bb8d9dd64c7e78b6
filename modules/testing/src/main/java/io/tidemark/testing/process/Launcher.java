package io.tidemark.testing.process;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Tidemark's command line as a user has it: a script, a working folder and an environment.
 *
 * @param script the launcher, after any words that go before it
 */
public record Launcher(List<String> script, Path folder, Map<String, String> environment) {
  public Launcher(Path script, Path folder) {
    this(List.of(script.toAbsolutePath().toString()), folder, Map.of());
  }

  public Launcher with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Launcher(script, folder, more);
  }

  public Outcome run(String... arguments) {
    return Processes.run(command(List.of(arguments)));
  }

  /** Throws if the command fails. */
  @CanIgnoreReturnValue
  public Outcome succeed(String... arguments) {
    return run(arguments).succeeded();
  }

  /** Starts {@code serve} on a free port, and returns before the node is ready. */
  public NodeProcess serve(String... options) {
    return new NodeProcess(this, List.of(options));
  }

  ProcessBuilder command(List<String> arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(script.stream(), arguments.stream()).toList());
    // The developer's own node must stay out of it.
    builder.environment().keySet().removeIf(name -> name.startsWith("TIDEMARK_"));
    builder.environment().putAll(environment);
    return builder.directory(folder.toFile());
  }
}
