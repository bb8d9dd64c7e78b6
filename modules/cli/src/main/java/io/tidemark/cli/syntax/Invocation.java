package io.tidemark.cli.syntax;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Terminal;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.error.TidemarkException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a command: its arguments, its terminal and its node. */
public final class Invocation {
  private final Arguments arguments;
  private final Terminal terminal;
  private @Nullable TidemarkClient client;

  public Invocation(Arguments arguments, Terminal terminal) {
    this.arguments = arguments;
    this.terminal = terminal;
  }

  public Terminal terminal() {
    return terminal;
  }

  public TidemarkClient client() {
    if (client == null) {
      client = new TidemarkClient(NodeChoice.endpoint(this));
    }
    return client;
  }

  public boolean has(Argument argument) {
    return !all(argument).isEmpty();
  }

  public List<String> all(Argument argument) {
    return arguments.of(argument);
  }

  public Optional<String> find(Argument argument) {
    List<String> values = all(argument);
    return values.isEmpty() ? Optional.empty() : Optional.of(values.get(0));
  }

  /** The argument, or else the environment variable unless that is empty. */
  public Optional<String> find(Argument argument, String variable) {
    String value = terminal.environment().getOrDefault(variable, "");
    return has(argument) || value.isEmpty() ? find(argument) : Optional.of(value);
  }

  /** A required argument. */
  public String text(Argument argument) {
    return find(argument).orElseThrow();
  }

  public Optional<Long> number(Argument argument) {
    return numbers(argument).stream().findFirst();
  }

  /** Numbers from 0 up, given one by one or with commas between them. */
  public List<Long> numbers(Argument argument) {
    List<Long> numbers = new ArrayList<>();
    for (String text : all(argument)) {
      for (String part : argument.repeats() ? text.split(",", -1) : new String[] {text}) {
        Long number = Longs.tryParse(part);
        if (number == null || number < 0) {
          throw wrong(argument.name() + " must be a whole number, not \"" + part + "\".");
        }
        numbers.add(number);
      }
    }
    return numbers;
  }

  /** The one of {@code values} whose text is given. */
  public <T> Optional<T> choice(Argument argument, List<T> values) {
    for (T value : values) {
      if (all(argument).contains(value.toString())) {
        return Optional.of(value);
      }
    }
    if (has(argument)) {
      throw wrong("\"" + text(argument) + "\" is none of " + values + ".");
    }
    return Optional.empty();
  }

  public Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw wrong("\"" + text + "\" is not a path in this system's character set.");
    }
  }

  public Path dataFolder() {
    return path(find(Syntax.DATA).orElse(".tidemark"));
  }

  public boolean json() {
    return has(Syntax.JSON);
  }

  /** Prints a result as JSON if that is asked for, and otherwise for people. Gives status 0. */
  @CanIgnoreReturnValue
  public int show(Object result, Runnable forPeople) {
    if (json()) {
      terminal.out().println(RecordJson.write(result));
    } else {
      forPeople.run();
    }
    return 0;
  }

  @CanIgnoreReturnValue
  public int show(Object result, Table table) {
    return show(result, () -> terminal.print(table));
  }

  /** As {@link #show(Object, Runnable)}, for a result that one sentence tells. */
  @CanIgnoreReturnValue
  public int say(Object result, String sentence) {
    return show(result, () -> terminal.print(sentence));
  }

  /** Wrong usage. */
  public TidemarkException wrong(String cause) {
    return arguments.wrong(cause);
  }
}
