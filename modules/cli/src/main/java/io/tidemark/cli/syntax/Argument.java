package io.tidemark.cli.syntax;

/**
 * An option or a positional argument of a command.
 *
 * @param name {@code --option}, or a positional argument's label
 * @param label names an option's value; empty for a flag
 */
public record Argument(String name, String label, boolean required, boolean repeats, String help) {
  public static Argument flag(String name, String help) {
    return new Argument(name, "", false, false, help);
  }

  public static Argument option(String name, String label, String help) {
    return new Argument(name, label, false, false, help);
  }

  public static Argument positional(String label, String help) {
    return new Argument(label, label, true, false, help);
  }

  public Argument optional() {
    return new Argument(name, label, false, repeats, help);
  }

  public Argument mandatory() {
    return new Argument(name, label, true, repeats, help);
  }

  public Argument repeated() {
    return new Argument(name, label, required, true, help);
  }

  boolean isOption() {
    return name.startsWith("-");
  }
}
