package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.client.api.DatabaseAddress;
import java.util.List;

/** Says where the stores are. */
final class DatabaseAddressCommand {
  private static final Argument JDBC = Argument.flag("--jdbc", "Print the JDBC URL.");

  private DatabaseAddressCommand() {}

  static Command command() {
    return new Command(
        "db-url",
        "Print how psql or a BI tool reaches the stores.",
        List.of(JDBC),
        List.of("db-url", "db-url --jdbc"),
        invocation -> {
          DatabaseAddress address = invocation.client().databaseAddress();
          return invocation.say(address, invocation.has(JDBC) ? address.jdbcUrl() : address.url());
        });
  }
}
