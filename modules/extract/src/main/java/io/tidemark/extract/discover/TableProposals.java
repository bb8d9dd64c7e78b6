package io.tidemark.extract.discover;

import io.tidemark.extract.database.Dialect;
import io.tidemark.extract.database.SourceColumn;
import io.tidemark.extract.database.postgres.PostgresDialect;
import io.tidemark.model.row.ColumnType;
import io.tidemark.model.row.PostgresSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes a source and a store for each table. */
record TableProposals(Address address, Inventory inventory, YamlText yaml) {
  static String text(Address address, Inventory inventory) {
    return new TableProposals(address, inventory, new YamlText()).write();
  }

  private String write() {
    yaml.comment(0, "Proposed by tidemark discover. Check the guesses, then: tidemark run FILE")
        .comment(
            0, "Loads run on demand. For a schedule, give a source a line such as  schedule: 1m");
    inventory.notes().forEach(note -> yaml.comment(0, note));
    address.write(yaml.blank());
    List<Table> tables = inventory.tables();
    List<StoreProposal> stores = tables.stream().map(TableProposals::store).toList();
    List<String> names = names(tables, stores);
    yaml.blank().line(0, "sources:");
    for (int i = 0; i < tables.size(); i++) {
      writeSource(names.get(i), tables.get(i), stores.get(i));
      yaml.blank();
    }
    yaml.line(0, "stores:");
    for (int i = 0; i < tables.size(); i++) {
      stores.get(i).write(yaml, names.get(i));
    }
    return yaml.toString();
  }

  private static StoreProposal store(Table table) {
    Set<ColumnType.Kind> bulky = Set.of(ColumnType.Kind.OTHER, ColumnType.Kind.BYTEA);
    return StoreProposal.of(
        !table.key().isEmpty(),
        !table.wide()
            && table.columns().stream().noneMatch(column -> bulky.contains(column.type().kind())),
        table.columns().stream().map(SourceColumn::name).toList(),
        table.figures());
  }

  // Tables whose own names will do come first, so that no made-up name takes theirs.
  private static List<String> names(List<Table> tables, List<StoreProposal> stores) {
    Naming naming = new Naming();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < tables.size(); i++) {
      String own = tables.get(i).entry().name();
      names.add(
          Naming.valid(own, stores.get(i).longestName()).equals(own) && naming.claim(own)
              ? own
              : "");
    }
    for (int i = 0; i < tables.size(); i++) {
      Listing.Entry entry = tables.get(i).entry();
      if (names.get(i).isEmpty()) {
        names.set(
            i,
            naming.choose(
                stores.get(i).longestName(), entry.name(), entry.schema() + " " + entry.name()));
      }
    }
    return names;
  }

  private void writeSource(String name, Table table, StoreProposal store) {
    yaml.line(1, YamlText.value(name) + ":")
        .line(2, "connection: " + YamlText.value(address.name()))
        .line(2, "table: " + YamlText.value(table.entry().written()));
    writeColumns(table);
    if (store.fields().size() < table.relation().columns().size()) {
      yaml.line(2, "fields: " + YamlText.list(store.fields()));
    }
    if (table.key().isEmpty()) {
      yaml.comment(
          2,
          "key: [...]  # None is declared. Name the fields that tell its rows apart, if any do.");
    } else {
      boolean primary = table.key().equals(table.relation().primaryKey());
      yaml.line(
          2,
          "key: " + YamlText.list(table.key()),
          primary ? "The primary key." : "A unique index.");
    }
    store.writeFigures(yaml);
    table
        .deltaField()
        .ifPresentOrElse(field -> writeDelta(table, field), () -> suggestDeltas(table));
    table.columns().stream()
        .filter(
            column -> !table.key().isEmpty() && !inventory.deletedKeys().containsKey(table.entry()))
        .filter(column -> Hints.isDeletionFlag(column.name()))
        .findFirst()
        .ifPresent(
            flag ->
                yaml.comment(
                    2,
                    "deletes: {flag: "
                        + YamlText.value(flag.name())
                        + "}  # Takes flagged rows out of the store."));
    table.relation().notes().forEach(note -> yaml.comment(2, note));
  }

  private void writeColumns(Table table) {
    int width = table.relation().names().stream().mapToInt(String::length).max().orElse(0);
    for (SourceColumn column : table.relation().columns()) {
      String type =
          column
              .whyNotStorable()
              .map(refusal -> "left out: " + refusal)
              .orElse(column.type() + (column.column().nullable() ? "" : ", not null"));
      yaml.comment(2, "  " + column.name() + " ".repeat(width + 2 - column.name().length()) + type);
    }
  }

  private void writeDelta(Table table, SourceColumn field) {
    yaml.line(
        2,
        delta(field),
        table.stamped().contains(field.name())
            ? "The database sets it on every update."
            : "A guess from its name. Check that every update sets it.");
    if (!field.indexed()) {
      Dialect dialect = inventory.dialect();
      String index =
          Naming.cut(table.entry().name() + "_" + field.name(), PostgresSql.MAX_NAME_BYTES - 4)
              + "_idx";
      yaml.comment(
              2,
              field.name()
                  + " has no index, so each load reads the whole table. Run at the source:")
          .comment(
              2,
              "  CREATE INDEX %s ON %s (%s);"
                  .formatted(
                      dialect instanceof PostgresDialect ? "CONCURRENTLY" : dialect.name(index),
                      table.relation().from(),
                      dialect.name(field.name())));
    }
    Listing.Entry keys = inventory.deletedKeys().get(table.entry());
    if (keys != null) {
      yaml.line(2, DeletesDdl.key(keys.written(), table));
    } else {
      yaml.comment(
          2,
          "deletes: compare  # A delta does not see deleted rows. This reads all keys on each load.");
      if (DeletesDdl.knows(inventory.dialect())) {
        yaml.comment(
            2, "For a large table, discover --deletes-ddl prints a trigger that records them.");
      }
    }
  }

  private void suggestDeltas(Table table) {
    yaml.comment(2, "Each load reads the whole table, and so sees every change.");
    if (table.key().isEmpty()) {
      table
          .changeStamp()
          .ifPresent(field -> yaml.comment(2, delta(field) + "  # Only with a key."));
      return;
    }
    table
        .times()
        .forEach(
            field ->
                yaml.comment(
                    2,
                    delta(field)
                        + "  # "
                        + (Hints.isCreationStamp(field.name())
                            ? "Would miss updates."
                            : "Only if every insert and update sets it to the present.")));
    table.columns().stream()
        .filter(
            column -> table.key().equals(List.of(column.name())) && column.type().isWholeNumber())
        .forEach(
            field ->
                yaml.comment(
                    2,
                    delta(field) + "  # Would miss updates. Only if it grows with each insert."));
  }

  private static String delta(SourceColumn field) {
    return "delta: {field: " + YamlText.value(field.name()) + "}";
  }
}
