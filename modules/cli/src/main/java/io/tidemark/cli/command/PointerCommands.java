package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.SourceClient;
import io.tidemark.client.api.Replies;
import java.util.List;
import java.util.Map;

/** Shows and moves a source's pointer. */
final class PointerCommands {
  private static final Argument SOURCE = SteeringCommands.SOURCE;
  private static final Argument VALUE =
      Argument.positional("VALUE", "A value of the delta field, where the next load starts.");

  private PointerCommands() {}

  static List<Command> all() {
    return List.of(
        new Command(
            "pointer show",
            "Show how far a source has delivered.",
            List.of(SOURCE),
            List.of("pointer show items"),
            invocation -> show(invocation, source(invocation).pointer())),
        new Command(
            "pointer set",
            "Move the pointer, unless a store would then count rows twice.",
            List.of(SOURCE, VALUE),
            List.of("pointer set items 2026-01-31T00:00:00Z"),
            invocation -> show(invocation, source(invocation).setPointer(invocation.text(VALUE)))),
        new Command(
            "pointer reset",
            "Forget the pointer, so that the next load is an init.",
            List.of(SOURCE),
            List.of("pointer reset items"),
            invocation -> {
              source(invocation).resetPointer();
              return show(invocation, new Replies.PointerValues(invocation.text(SOURCE), Map.of()));
            }));
  }

  private static SourceClient source(Invocation invocation) {
    return invocation.client().source(invocation.text(SOURCE));
  }

  private static int show(Invocation invocation, Replies.PointerValues values) {
    if (values.pointer().isEmpty()) {
      return invocation.say(values, values.source() + " has no pointer.");
    }
    Table table = new Table("POINTER", "VALUE");
    values.pointer().forEach((name, value) -> table.add(name, value));
    return invocation.show(values, table);
  }
}
