package io.tidemark.model.configuration;

import io.tidemark.model.definition.FileFormat;
import io.tidemark.model.definition.Origin;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads where a source's rows come from. */
final class OriginReader {
  static final List<String> KINDS = List.of("table", "query", "files", "push");
  static final List<String> FORMAT_KEYS =
      List.of("separator", "decimal", "date_format", "encoding");

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private OriginReader() {}

  static Origin read(Setting source) {
    List<Setting> given =
        KINDS.stream()
            .flatMap(kind -> source.find(kind).stream())
            .filter(kind -> !kind.key().equals("push") || kind.bool())
            .toList();
    if (given.size() != 1) {
      throw (given.isEmpty() ? source : given.get(1))
          .refuse(
              "source \"%s\" %s."
                  .formatted(
                      source.key(),
                      given.isEmpty()
                          ? "does not say where its rows come from"
                          : "has both " + given.get(0).key() + " and " + given.get(1).key()),
              "Give it exactly one of table, query, files and push: true.");
    }
    Setting origin = given.get(0);
    if (origin.key().equals("files") || origin.key().equals("push")) {
      source.forbid("connection", "only a table or a query is read through one");
      FileFormat format = format(source);
      return origin.key().equals("push") ? new Origin.Push(format) : files(origin, format);
    }
    FORMAT_KEYS.forEach(key -> source.forbid(key, "it describes files"));
    String connection = source.require("connection", "erp").text();
    String text = origin.text().strip();
    // A query becomes a subquery, where a closing semicolon is an error.
    return origin.key().equals("table")
        ? new Origin.Table(connection, text)
        : new Origin.Query(connection, text.replaceFirst(";$", "").strip());
  }

  private static Origin files(Setting setting, FileFormat format) {
    String text = setting.text();
    if (text.contains("${")) {
      throw setting.wrongValue("Only connections read variables. Write the path out.");
    }
    Matcher wildcard = WILDCARD.matcher(text);
    int cut = text.lastIndexOf('/', wildcard.find() ? wildcard.start() : text.length()) + 1;
    String pattern = cut == text.length() ? "*" : text.substring(cut);
    try {
      FileSystems.getDefault().getPathMatcher("glob:" + pattern);
      Path folder = setting.file().resolveSibling(text.substring(0, cut)).normalize();
      return new Origin.FileSet(folder.toString(), pattern, format);
    } catch (IllegalArgumentException e) {
      throw setting.wrongValue("Write a path or a pattern such as inbox/*.csv.");
    }
  }

  private static FileFormat format(Setting source) {
    return new FileFormat(
        source.find("separator").map(OriginReader::separator),
        source.find("decimal").map(OriginReader::decimal),
        source.find("date_format").map(Setting::text),
        source.find("encoding").map(OriginReader::encoding));
  }

  private static String separator(Setting setting) {
    String text = setting.literal();
    String separator =
        switch (text.toLowerCase(Locale.ROOT)) {
          case "tab", "\\t" -> "\t";
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "bar", "pipe" -> "|";
          default -> text;
        };
    if (!separator.matches("[^\"\r\n]")) {
      throw setting.wrongValue("Write one character in quotes, such as \";\", or the word tab.");
    }
    return separator;
  }

  private static String decimal(Setting setting) {
    return switch (setting.text().toLowerCase(Locale.ROOT)) {
      case ",", "comma" -> ",";
      case ".", "point", "dot" -> ".";
      default -> throw setting.wrongValue("Write \".\" or \",\", in quotes.");
    };
  }

  private static String encoding(Setting setting) {
    try {
      return Charset.forName(setting.text()).name();
    } catch (IllegalArgumentException e) {
      throw setting.wrongValue("Name a character set, such as UTF-8, windows-1252 or UTF-16.");
    }
  }
}
