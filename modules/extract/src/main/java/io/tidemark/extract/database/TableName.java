package io.tidemark.extract.database;

import static java.util.stream.Collectors.joining;

import io.tidemark.model.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A table's name as its user wrote it: up to three parts, each bare or in any usual quotes. */
public record TableName(List<Part> parts) {
  private static final String PART =
      "\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[[^]]++]|[^\\s.\"`\\[;()']++";
  private static final Pattern WHOLE =
      Pattern.compile("(?:(?:" + PART + ")\\.){0,2}(?:" + PART + ")");

  public record Part(String name, boolean quoted) {}

  public static TableName parse(String written) {
    if (!WHOLE.matcher(written).matches()) {
      throw ErrorCode.INVALID.because(
          "\"" + written + "\" is not the name of a table.",
          "Write table or schema.table, with a name that has spaces in quotes. For SQL, use query.");
    }
    return new TableName(
        Pattern.compile(PART).matcher(written).results().map(part -> part(part.group())).toList());
  }

  /** With the parts that are not quoted as the database stores them. */
  public TableName folded(UnaryOperator<String> fold) {
    return new TableName(
        parts.stream()
            .map(part -> part.quoted() ? part : new Part(fold.apply(part.name()), true))
            .toList());
  }

  public String table() {
    return parts.get(parts.size() - 1).name();
  }

  public Optional<String> schema() {
    return parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2).name()) : Optional.empty();
  }

  public Optional<String> catalog() {
    return parts.size() > 2 ? Optional.of(parts.get(0).name()) : Optional.empty();
  }

  public String sql(Dialect dialect) {
    return parts.stream().map(part -> dialect.name(part.name())).collect(joining("."));
  }

  private static Part part(String text) {
    String quote = text.substring(0, 1);
    if (!"\"`[".contains(quote)) {
      return new Part(text, false);
    }
    String inner = text.substring(1, text.length() - 1);
    return new Part(quote.equals("[") ? inner : inner.replace(quote + quote, quote), true);
  }
}
