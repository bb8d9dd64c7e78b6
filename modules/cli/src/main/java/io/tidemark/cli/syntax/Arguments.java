package io.tidemark.cli.syntax;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A command's words, sorted into its arguments. picocli's parser would do this too, but starting it
 * adds about as much time as starting Java.
 */
public final class Arguments {
  private final Command command;
  private final Map<String, Argument> options = new LinkedHashMap<>();
  private final Deque<Argument> positionals = new ArrayDeque<>();
  private final Map<String, List<String>> values = new HashMap<>();

  /** Throws {@link ErrorCode#INVALID} unless the words fit the command. */
  public Arguments(Command command, List<String> words) {
    this.command = command;
    List<Argument> all = new ArrayList<>(command.arguments());
    all.addAll(Syntax.COMMON);
    for (Argument argument : all) {
      if (argument.isOption()) {
        options.put(argument.name(), argument);
      } else {
        positionals.add(argument);
      }
    }
    boolean optionsEnded = false;
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (optionsEnded || !looksLikeOption(word)) {
        positional(word);
      } else if (word.equals("--")) {
        optionsEnded = true;
      } else {
        option(word, rest);
      }
    }
    for (Argument argument : all) {
      if (argument.required() && of(argument).isEmpty()) {
        throw wrong("\"" + command.name() + "\" needs " + argument.name() + ".");
      }
    }
  }

  /** In the order given. A flag that is set has one empty value. */
  List<String> of(Argument argument) {
    return values.getOrDefault(argument.name(), List.of());
  }

  TidemarkException wrong(String cause) {
    return ErrorCode.INVALID.because(cause, "See: tidemark " + command.name() + " --help");
  }

  // "-" is standard input, and "-5" a number.
  private static boolean looksLikeOption(String word) {
    return word.length() > 1 && word.charAt(0) == '-' && !Character.isDigit(word.charAt(1));
  }

  private void positional(String word) {
    Argument next = positionals.peek();
    if (next == null) {
      throw wrong("\"" + word + "\" is one word too many.");
    } else if (!next.repeats()) {
      positionals.remove();
    }
    add(next, word);
  }

  private void option(String word, Iterator<String> rest) {
    int equals = word.indexOf('=');
    String name = equals < 0 ? word : word.substring(0, equals);
    Argument option = options.get(name);
    if (option == null) {
      // Without the value, which may be a token.
      throw wrong("There is no option " + name + ". " + Names.suggestion(name, options.keySet()));
    } else if (option.label().isEmpty()) {
      if (equals >= 0) {
        throw wrong(name + " takes no value.");
      }
      values.put(name, List.of(""));
    } else if (equals >= 0) {
      add(option, word.substring(equals + 1));
    } else {
      String value = rest.hasNext() ? rest.next() : "--";
      if (value.equals("--") || options.containsKey(value)) {
        throw wrong(name + " needs a value: " + option.label());
      }
      add(option, value);
    }
  }

  private void add(Argument argument, String value) {
    if (!argument.repeats() && values.containsKey(argument.name())) {
      throw wrong(argument.name() + " is given twice.");
    }
    values.computeIfAbsent(argument.name(), name -> new ArrayList<>()).add(value);
  }
}
