package io.tidemark.extract.discover;

import static java.util.Objects.requireNonNull;

import io.tidemark.extract.file.ColumnGuesser;
import io.tidemark.extract.file.ColumnGuesser.Guess;
import io.tidemark.extract.file.Folder;
import io.tidemark.model.configuration.UrlSecrets;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.StoreKind;
import io.tidemark.model.error.ErrorCode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Writes one source and its store for a file, a folder or a pattern of files. */
final class FileProposal {
  private static final int SAMPLE_FILES = 20;
  private static final String MODE_FIELD = "recordmode";

  private FileProposal() {}

  static String text(String target, FileFormat format) {
    String pattern = pattern(target);
    List<String> keys = new ArrayList<>(List.of("files: " + YamlText.value(pattern)));
    format.separator().ifPresent(value -> keys.add("separator: " + YamlText.value(value)));
    format.decimal().ifPresent(value -> keys.add("decimal: " + YamlText.value(value)));
    format.dateFormat().ifPresent(value -> keys.add("date_format: " + YamlText.value(value)));
    format.encoding().ifPresent(value -> keys.add("encoding: " + YamlText.value(value)));
    List<Guess> columns = sample(target, keys);
    boolean modes = columns.removeIf(column -> column.name().equalsIgnoreCase(MODE_FIELD));
    Optional<String> key = key(columns);
    StoreProposal store =
        StoreProposal.of(
            key.isPresent(),
            !modes,
            columns.stream().map(Guess::name).toList(),
            columns.stream()
                .filter(column -> isFigure(column) && !key.equals(Optional.of(column.name())))
                .map(Guess::name)
                .toList());
    String name = Naming.valid(name(target), store.longestName());

    YamlText yaml = new YamlText();
    yaml.comment(
            0,
            "Proposed by tidemark discover from the first rows. Check the guesses, then: tidemark run FILE")
        .blank()
        .line(0, "sources:")
        .line(1, YamlText.value(name) + ":");
    keys.forEach(line -> yaml.line(2, line));
    yaml.line(2, "fields:");
    for (Guess column : columns) {
      column.question().ifPresent(question -> yaml.comment(3, "Left as text: " + question));
      yaml.line(3, YamlText.value(column.name()) + ": " + column.type());
    }
    key.ifPresentOrElse(
        field ->
            yaml.line(
                2,
                "key: " + YamlText.list(List.of(field)),
                "A guess. Check it: a later row replaces one with the same key."),
        () ->
            yaml.comment(
                2,
                "key: [...]  # None was found. Name the fields that tell the rows apart, if any do."));
    store.writeFigures(yaml);
    if (modes) {
      yaml.line(
          2,
          "images: [after, before, new, reverse" + (key.isPresent() ? ", delete]" : ", additive]"),
          "Keep those that " + MODE_FIELD + " holds.");
    } else if (store.kind() == StoreKind.MART) {
      yaml.line(
          2,
          "delta: full",
          "The files together are the whole data. Without this, each new file is one request.");
    } else {
      yaml.comment(
          2,
          "delta: full  # If the files together are the whole data. As it is, each new file is one request.");
    }
    store.write(yaml.blank().line(0, "stores:"), name);
    return yaml.toString();
  }

  /** In full, since a configuration's relative paths start at wherever it is saved. */
  private static String pattern(String target) {
    try {
      Path path = Path.of(target).toAbsolutePath().normalize();
      Path existing = path;
      while (!Files.exists(existing)) {
        existing = requireNonNull(existing.getParent());
      }
      String rest =
          Files.isDirectory(path) ? "/*" : path.toString().substring(existing.toString().length());
      return existing.toString().replaceAll("[*?\\[{]", "[$0]") + rest;
    } catch (InvalidPathException e) {
      throw ErrorCode.INVALID.because(
          "This is not a path: " + e.getReason() + ".", "Give a JDBC URL or a file.", e);
    }
  }

  /** The file's name without its endings, or for a pattern what precedes the first wildcard. */
  private static String name(String target) {
    Path path = Path.of(target).toAbsolutePath().normalize();
    String fixed =
        Files.exists(path)
            ? path.toString()
            : path.toString().replaceFirst("(?s)[-_. /]*[*?\\[{].*", "");
    return fixed.replaceFirst("(?s).*/", "").replaceFirst("(?i)(\\.[a-z]\\w{1,5})?(\\.gz)?$", "");
  }

  private static List<Guess> sample(String target, List<String> keys) {
    String source = "sources: {files: {" + String.join(", ", keys) + "}}";
    Origin.FileSet files =
        (Origin.FileSet) requireNonNull(Snippet.read(source).sources().get("files")).origin();
    Map<String, Guess> columns = new LinkedHashMap<>();
    new Folder(files)
        .list().values().stream()
            .limit(SAMPLE_FILES)
            .flatMap(file -> ColumnGuesser.guess(file, files.format()).stream())
            .forEach(
                guess ->
                    columns.merge(
                        guess.name().toLowerCase(Locale.ROOT), guess, FileProposal::both));
    if (columns.isEmpty()) {
      throw ErrorCode.INVALID.because(
          "No file with content matches \"" + UrlSecrets.replace(target, secret -> "***") + "\".",
          "Give a file, a folder, a pattern such as \"inbox/*.csv\", or a URL that starts with jdbc:.");
    }
    return new ArrayList<>(columns.values());
  }

  private static Guess both(Guess one, Guess other) {
    String type =
        one.type().equals(other.type())
            ? one.type()
            : isNumber(one) && isNumber(other) ? "decimal" : "text";
    return new Guess(
        one.name(), type, one.unique() && other.unique(), one.question().or(other::question));
  }

  // In a few rows many columns are unique by chance, so place and name must agree too.
  private static Optional<String> key(List<Guess> columns) {
    return columns.stream()
        .filter(Guess::unique)
        .filter(
            column ->
                column.name().equalsIgnoreCase("id")
                    || (column.equals(columns.get(0)) && Hints.isIdentifier(column.name())))
        .map(Guess::name)
        .findFirst();
  }

  private static boolean isFigure(Guess column) {
    return isNumber(column) && Hints.isFigure(column.name(), column.type().equals("decimal"));
  }

  private static boolean isNumber(Guess column) {
    return column.type().equals("integer") || column.type().equals("decimal");
  }
}
