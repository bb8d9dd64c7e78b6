package io.tidemark.model.configuration;

import com.google.common.base.Ascii;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** One key of a file with its value, to be read as the form that the key takes. */
record Setting(Path file, String key, Node node) {
  private static final int MAX_ECHO = 80;

  /** A key for a message. What follows a mistyped colon, as in password:secret, is left out. */
  static String quotedKey(String key) {
    return quoted(key.replaceFirst("(?s)([:=]|(?<=(?i:password))\\s).+", "$1..."));
  }

  static String quoted(String text) {
    return '"' + Ascii.truncate(text, MAX_ECHO, "...") + '"';
  }

  Place place() {
    return Place.of(file, node);
  }

  TidemarkException refuse(String cause, String remedy) {
    return place().refuse(cause, remedy);
  }

  boolean isMap() {
    return node.value() instanceof Node.Members;
  }

  boolean isList() {
    return node.value() instanceof Node.Items;
  }

  boolean isNull() {
    return node.value() instanceof Node.Scalar scalar && scalar.isNull();
  }

  boolean is(String word) {
    return node.value() instanceof Node.Scalar scalar && scalar.text().equalsIgnoreCase(word);
  }

  /** The value exactly as typed, which may be the empty text. */
  String literal() {
    if (!(node.value() instanceof Node.Scalar scalar)) {
      throw refuse(
          quotedKey(key) + " takes one value, not a " + (isMap() ? "map." : "list."),
          "If the brackets are part of the value, put it in quotes.");
    } else if (scalar.plain() && scalar.text().isEmpty()) {
      throw noValue();
    } else if (scalar.text().indexOf('\0') >= 0) {
      throw refuse(quotedKey(key) + " holds a NUL character.", "Remove it.");
    }
    return scalar.text();
  }

  /** The value of data, where YAML's null is NULL. */
  Optional<String> literalOrNull() {
    String text = literal();
    return isNull() ? Optional.empty() : Optional.of(text);
  }

  String text() {
    String text = literal();
    if (text.isBlank()) {
      throw noValue();
    }
    return text;
  }

  boolean bool() {
    return switch (text().toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw wrongValue("Write true or false.");
    };
  }

  /** The choice whose {@code toString} is the value. */
  <T> T oneOf(List<T> choices) {
    String text = text();
    List<String> words = choices.stream().map(String::valueOf).toList();
    return Names.match(text, words)
        .map(word -> choices.get(words.indexOf(word)))
        .orElseThrow(() -> wrongValue("Use one of: " + String.join(", ", words) + "."));
  }

  TidemarkException wrongValue(String remedy) {
    return refuse(quotedKey(key) + " cannot be " + quoted(literal()) + ".", remedy);
  }

  /** A single value counts as a list of one. */
  List<Setting> items() {
    return node.value() instanceof Node.Items list
        ? list.items().stream().map(item -> new Setting(file, key, item)).toList()
        : List.of(this);
  }

  List<Setting> someItems() {
    if (items().isEmpty()) {
      throw noValue();
    }
    return items();
  }

  List<String> names() {
    Set<String> names = new LinkedHashSet<>();
    for (Setting item : items()) {
      if (!names.add(item.text())) {
        throw item.refuse(
            quotedKey(key) + " names " + quoted(item.text()) + " twice.", "Remove one.");
      }
    }
    return List.copyOf(names);
  }

  /** The members of a map whose keys are the user's own. */
  List<Setting> members() {
    if (isNull()) {
      return List.of();
    } else if (node.value() instanceof Node.Members map) {
      return map.members().entrySet().stream()
          .map(member -> new Setting(file, member.getKey(), member.getValue()))
          .toList();
    }
    throw refuse(
        quotedKey(key) + " takes keys with values, not " + (isList() ? "a list." : "one value."),
        "Write {key: value}, or indent key: value lines below it, with a space after each colon.");
  }

  /** Refuses anything but a map of these keys. */
  void allowOnly(List<String> known) {
    Mistakes mistakes = new Mistakes();
    for (Setting member : members()) {
      if (!known.contains(member.key)) {
        mistakes.add(member.unknownAmong(known));
      }
    }
    mistakes.throwIfAny();
  }

  TidemarkException unknownAmong(List<String> known) {
    return refuse(
        "unknown key " + quotedKey(key) + ".",
        key.contains(":")
            ? "Put a space after the colon."
            : Names.suggestion(Ascii.truncate(key, MAX_ECHO, ""), known));
  }

  Optional<Setting> find(String member) {
    return node.value() instanceof Node.Members map
        ? Optional.ofNullable(map.members().get(member))
            .map(found -> new Setting(file, member, found))
        : Optional.empty();
  }

  Setting require(String member, String example) {
    return find(member)
        .orElseThrow(
            () ->
                refuse(
                    quotedKey(key) + " lacks the key \"" + member + "\".",
                    "Add it, as in " + member + ": " + example));
  }

  /** Refuses a known key where it makes no sense. */
  void forbid(String member, String reason) {
    Optional<Setting> found = find(member);
    if (found.isPresent()) {
      throw found.get().refuse("\"" + member + "\" does not apply: " + reason + ".", "Remove it.");
    }
  }

  private TidemarkException noValue() {
    return refuse(quotedKey(key) + " has no value.", "Give it one, or remove the key.");
  }
}
