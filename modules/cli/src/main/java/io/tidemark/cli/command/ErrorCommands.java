package io.tidemark.cli.command;

import io.tidemark.cli.output.Table;
import io.tidemark.cli.output.Text;
import io.tidemark.cli.syntax.Argument;
import io.tidemark.cli.syntax.Command;
import io.tidemark.cli.syntax.Invocation;
import io.tidemark.client.StoreClient;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.report.QuarantinedRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works on a store's error stack. */
final class ErrorCommands {
  private static final Argument STORE = ShowCommand.STORE;
  private static final Argument AFTER = Argument.option("--after", "ID", "Only later rows.");
  private static final Argument ID = Argument.positional("ID", "The row's id in the list.");
  private static final Argument VALUES =
      Argument.positional("FIELD=VALUE", "A field's new value.").optional().repeated();
  private static final Argument NULL =
      Argument.option("--null", "FIELD", "Set this field to NULL.").repeated();
  private static final Argument IDS = ID.optional().repeated();
  private static final Argument ALL = Argument.flag("--all", "Discard every quarantined row.");

  private ErrorCommands() {}

  static List<Command> all() {
    return List.of(
        new Command(
            "errors list",
            "List a store's quarantined rows, with their causes.",
            List.of(STORE, AFTER, Paging.LIMIT),
            List.of("errors list orders"),
            ErrorCommands::list),
        new Command(
            "errors correct",
            "Set fields of a quarantined row.",
            List.of(STORE, ID, VALUES, NULL),
            List.of("errors correct orders 17 amount=12.50 --null note"),
            ErrorCommands::correct),
        new Command(
            "errors replay",
            "Apply the quarantined rows that are now good, in each key's order.",
            List.of(STORE),
            List.of("errors replay orders"),
            ErrorCommands::replay),
        new Command(
            "errors discard",
            "Remove quarantined rows for good.",
            List.of(STORE, IDS, ALL),
            List.of("errors discard orders 17 18", "errors discard orders --all"),
            ErrorCommands::discard));
  }

  private static int list(Invocation invocation) {
    List<QuarantinedRow> rows =
        store(invocation).errors(invocation.number(AFTER).orElse(0L), Paging.limit(invocation));
    return rows.isEmpty()
        ? invocation.say(rows, "No row is quarantined.")
        : invocation.show(rows, table(rows));
  }

  private static int correct(Invocation invocation) {
    Map<String, Optional<String>> fields = new LinkedHashMap<>();
    for (String assignment : invocation.all(VALUES)) {
      int equals = assignment.indexOf('=');
      if (equals < 1) {
        throw invocation.wrong("\"" + assignment + "\" is not FIELD=VALUE.");
      }
      fields.put(assignment.substring(0, equals), Optional.of(assignment.substring(equals + 1)));
    }
    invocation.all(NULL).forEach(field -> fields.put(field, Optional.empty()));
    if (fields.isEmpty()) {
      throw invocation.wrong("Give FIELD=VALUE or --null FIELD.");
    }
    QuarantinedRow row = store(invocation).correct(invocation.number(ID).orElseThrow(), fields);
    return invocation.show(row, table(List.of(row)));
  }

  private static int replay(Invocation invocation) {
    Replies.RowCount applied = store(invocation).replay();
    invocation.say(applied, Text.count(applied.rows(), "row") + " applied.");
    return Downstream.await(invocation, FeedName.store(invocation.text(STORE)));
  }

  private static int discard(Invocation invocation) {
    if (invocation.has(IDS) == invocation.has(ALL)) {
      throw invocation.wrong("Give either the rows' ids or --all.");
    }
    Replies.RowCount gone =
        store(invocation).discard(new Calls.Discard(invocation.numbers(IDS), invocation.has(ALL)));
    return invocation.say(gone, Text.count(gone.rows(), "row") + " discarded.");
  }

  private static StoreClient store(Invocation invocation) {
    return invocation.client().store(invocation.text(STORE));
  }

  private static Table table(List<QuarantinedRow> rows) {
    Table table = new Table("ID", "REQUEST", "MODE", "PLACE", "CAUSE", "FIELDS");
    for (QuarantinedRow row : rows) {
      table.add(
          Long.toString(row.id()),
          Long.toString(row.request()),
          row.recordmode(),
          row.place(),
          row.cause(),
          Text.fields(row.fields()));
    }
    return table;
  }
}
