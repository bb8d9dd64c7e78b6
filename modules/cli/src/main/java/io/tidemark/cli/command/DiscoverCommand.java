package io.tidemark.cli.command;

import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.api.Replies;
import io.tidemark.extract.discover.Discovery;
import io.tidemark.model.definition.FileFormat;
import io.tidemark.server.node.Logging;
import java.util.List;

/** Prints a configuration for a database or for files. It needs no node. */
final class DiscoverCommand {
  private static final Argument TARGET =
      Argument.positional("URL-or-FILE", "A JDBC URL, or a file, a folder or a pattern of files.");
  private static final Argument PATTERN =
      Argument.positional(
              "PATTERN", "The tables, such as \"sales.*\" or orders,items. Default: all.")
          .optional();
  private static final Argument DELETES_DDL =
      Argument.flag(
          "--deletes-ddl", "Print the SQL of tables and triggers that record deleted keys.");
  private static final Argument SEPARATOR =
      Argument.option("--separator", "CHARACTER", "What separates a file's fields.");
  private static final Argument DECIMAL =
      Argument.option("--decimal", "SIGN", "A file's decimal sign: point or comma.");
  private static final Argument DATE_FORMAT =
      Argument.option("--date-format", "FORMAT", "A file's dates, such as dd/MM/yyyy.");
  private static final Argument ENCODING =
      Argument.option("--encoding", "NAME", "A file's character set, such as windows-1252.");

  private DiscoverCommand() {}

  static Command command() {
    return new Command(
        "discover",
        "Print a working configuration for a database or for files. Needs no node.",
        List.of(TARGET, PATTERN, DELETES_DDL, SEPARATOR, DECIMAL, DATE_FORMAT, ENCODING),
        List.of(
            "discover \"jdbc:postgresql://localhost/erp?user=reader\" \"sales.*\"",
            "discover \"jdbc:postgresql://localhost/erp?user=reader\" orders --deletes-ddl",
            "discover \"inbox/*.csv\""),
        DiscoverCommand::run);
  }

  private static int run(Invocation invocation) {
    Logging.quieten();
    FileFormat format =
        new FileFormat(
            invocation.find(SEPARATOR),
            invocation.find(DECIMAL),
            invocation.find(DATE_FORMAT),
            invocation.find(ENCODING));
    String text =
        new Discovery(
                invocation.text(TARGET),
                invocation.find(PATTERN),
                invocation.has(DELETES_DDL),
                format)
            .text();
    return invocation.show(
        new Replies.Discovered(text), () -> invocation.terminal().out().print(text));
  }
}
