package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.api.Replies;
import java.util.List;

/** Lists what the holders of tokens did. */
final class AuditCommand {
  private AuditCommand() {}

  static Command command() {
    return new Command(
        "audit",
        "List who changed or triggered what.",
        List.of(Paging.LIMIT, Paging.BEFORE),
        List.of("audit --limit 20"),
        AuditCommand::run);
  }

  private static int run(Invocation invocation) {
    List<Replies.AuditEntry> entries = Paging.oldestFirst(invocation, invocation.client()::audit);
    Table table = new Table("ID", "AT", "TOKEN", "FROM", "OUTCOME", "CALL", "DETAIL");
    for (Replies.AuditEntry entry : entries) {
      table.add(
          Long.toString(entry.id()),
          Text.time(entry.at()),
          entry.token(),
          entry.address(),
          entry.outcome(),
          entry.method() + " " + entry.path(),
          entry.detail());
    }
    return invocation.show(entries, table);
  }
}
