package io.tidemark.model.configuration;

import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.error.TidemarkException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a connection. No message of it repeats a value, since any might be a password. */
final class ConnectionReader {
  private static final int MAX_URL = 4000;

  /** An embedded database's URL: what precedes a relative path, the path, and its options. */
  private static final Pattern RELATIVE_FILE =
      Pattern.compile("(jdbc:(?:sqlite|h2):(?:file:)?+)(?!mem:|tcp:|ssl:|zip:|[:/~$])([^?;]+)(.*)");

  private ConnectionReader() {}

  static ConnectionDefinition read(Setting connection) {
    if (!connection.isMap()) {
      return new ConnectionDefinition(url(connection), Optional.empty(), Optional.empty());
    }
    // First, because the rest of a password with a comma in it would be named as an unknown key.
    Optional<String> password = connection.find("password").flatMap(ConnectionReader::password);
    String url = connection.find("url").map(ConnectionReader::url).orElse("");
    connection.allowOnly(List.of("url", "user", "password"));
    if (url.isEmpty()) {
      throw connection.refuse(
          "connection \"" + connection.key() + "\" lacks the key \"url\".",
          "Add it, as in url: \"jdbc:postgresql://db.example.com/erp\"");
    }
    return new ConnectionDefinition(url, connection.find("user").map(Setting::text), password);
  }

  private static Optional<String> password(Setting setting) {
    Optional<String> password = setting.literalOrNull().filter(text -> !text.isEmpty());
    if (password.isPresent() && !password.get().matches(UrlSecrets.VARIABLE)) {
      throw literalPassword(setting, "the password is written out");
    }
    return password;
  }

  private static String url(Setting setting) {
    String url = setting.text().strip();
    if (url.length() > MAX_URL) {
      throw setting.refuse("the URL has more than " + MAX_URL + " characters.", "Shorten it.");
    }
    if (!UrlSecrets.in(url).isEmpty()) {
      throw literalPassword(setting, "the URL holds a password");
    }
    if (!url.startsWith("jdbc:") && !url.startsWith("${")) {
      throw setting.refuse(
          "the URL is not a JDBC URL.", "Write it as in jdbc:postgresql://db.example.com:5432/erp");
    }
    Matcher file = RELATIVE_FILE.matcher(url);
    return file.matches()
        ? file.group(1) + setting.file().resolveSibling(file.group(2)).normalize() + file.group(3)
        : url;
  }

  private static TidemarkException literalPassword(Setting setting, String cause) {
    return setting.refuse(
        cause + ", and a configuration is stored and shown.",
        "Write password: \"${NAME}\", and set NAME in the server's environment.");
  }
}
