package io.tidemark.extract.discover;

import static java.util.Objects.requireNonNull;

import io.tidemark.model.configuration.UrlSecrets;
import io.tidemark.model.definition.ConnectionDefinition;
import io.tidemark.model.definition.Login;
import io.tidemark.model.error.Problem;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL as its user gave it, and as a configuration may show it. */
final class Address {
  /** A parameter that drivers also take beside the URL, where it needs no percent-encoding. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?<=[?&])password=(?!\\$\\{\\w+}(&|$))[^&]+&?");

  private final String given;
  private final String name;
  private final boolean password;
  private final Map<String, String> variables = new HashMap<>();
  private final ConnectionDefinition shown;

  Address(String given) {
    this.given = given;
    Matcher parameter = PASSWORD.matcher(given);
    password = parameter.find();
    String rest = parameter.replaceAll("").replaceFirst("[?&]$", "");
    String bare = Login.of(UrlSecrets.replace(rest, secret -> "${X}")).toString();
    name =
        bare.matches("[^/]*//[^/]*/?")
            ? "db"
            : Naming.valid(bare.replaceFirst(".*[/:]", "").replaceFirst("\\..*", ""), 40);
    String url =
        UrlSecrets.replace(
            rest,
            secret ->
                variables.computeIfAbsent(
                    secret, unused -> variable("SECRET_" + (variables.size() + 1))));
    // The reader checks the URL, and completes an embedded database's relative path.
    shown =
        requireNonNull(
            Snippet.read("connections: {db: " + YamlText.value(url) + "}").connections().get("db"));
  }

  /** The connection's name. */
  String name() {
    return name;
  }

  Login login() {
    return new ConnectionDefinition(given, Optional.empty(), Optional.empty()).login();
  }

  void write(YamlText yaml) {
    yaml.line(0, "connections:").line(1, YamlText.value(name) + ":");
    if (!variables.isEmpty()) {
      yaml.comment(
          2,
          "Secrets are never printed. Set "
              + String.join(" and ", new TreeSet<>(variables.values()))
              + " in the server's environment, spelled as in the URL.");
    }
    yaml.line(2, "url: " + YamlText.value(shown.url()));
    if (password) {
      yaml.comment(
              2,
              "The password is never printed. Set this variable to it in the server's environment.")
          .line(2, "password: " + YamlText.value(variable("PASSWORD")));
    }
  }

  /** A driver that cannot parse a URL quotes pieces of it. */
  Problem withoutSecrets(Problem problem) {
    String cause = problem.cause();
    for (String secret : UrlSecrets.in(given)) {
      cause = cause.replaceAll("(?<!\\p{Alnum})" + Pattern.quote(secret) + "(?!\\p{Alnum})", "***");
    }
    return new Problem(problem.code(), cause, problem.remedy());
  }

  private String variable(String suffix) {
    String stem =
        name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^\\d", "DB_$0");
    return "${" + stem + "_" + suffix + "}";
  }
}
