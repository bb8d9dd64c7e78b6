package io.tidemark.server.node;

import com.google.common.net.UrlEscapers;
import io.tidemark.client.api.DatabaseAddress;
import io.tidemark.model.definition.Login;
import java.util.Optional;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/** The answers to {@code db-url}. */
final class DatabaseAddresses {
  private DatabaseAddresses() {}

  /** The embedded database's read-only login, whose name and password need no escaping. */
  static DatabaseAddress withPassword(Login reader) {
    String user = reader.user().orElseThrow();
    String password = reader.password().orElseThrow();
    return new DatabaseAddress(
        reader.url().replace("jdbc:postgresql://", "postgresql://" + user + ":" + password + "@"),
        reader.url() + "?user=" + user + "&password=" + password);
  }

  /** The user's own database, with the node's user name and never its password. */
  static DatabaseAddress withoutPassword(Login login) {
    String parameters =
        Optional.ofNullable(Driver.parseURL(login.url(), null))
            .map(PGProperty.USER::getOrNull)
            .map(
                user ->
                    "?user="
                        + UrlEscapers.urlFormParameterEscaper().escape(user).replace("+", "%20"))
            .orElse("");
    String jdbcUrl = login + parameters;
    return new DatabaseAddress(jdbcUrl.replaceFirst("^jdbc:", ""), jdbcUrl);
  }
}
