package io.tidemark.model.configuration;

import com.google.common.base.Ascii;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.definition.FieldValue;
import io.tidemark.model.definition.StoreDefinition;
import io.tidemark.model.definition.StoreKind;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one entry of {@code stores}. */
final class StoreReader {
  private static final List<String> KEYS =
      List.of(
          "kind",
          "key",
          "rule",
          "rules",
          "from",
          "table",
          "connection",
          "activate",
          "on_error",
          "retention",
          "verify");
  private static final String IDENTIFIER = "(\"(?:[^\"]|\"\")++\"|[^\".\\s;]++)";
  private static final Pattern TABLE = Pattern.compile("(?:" + IDENTIFIER + "\\.)?" + IDENTIFIER);
  private static final String DEFAULT_SCHEMA = "ods";

  private record TableName(String schema, String table) {}

  private StoreReader() {}

  static StoreDefinition read(Setting store) {
    store.allowOnly(KEYS);
    StoreKind kind =
        store
            .find("kind")
            .map(k -> k.oneOf(List.of(StoreKind.values())))
            .orElse(StoreKind.STANDARD);
    if (kind != StoreKind.STAGING) {
      store.forbid("activate", "only a staging store can do without an active table");
    }
    Map<String, Boolean> rules = new LinkedHashMap<>();
    for (Setting rule : store.find("rules").map(Setting::members).orElse(List.of())) {
      rules.put(rule.key(), sums(rule, kind));
    }
    TableName table =
        store
            .find("table")
            .map(StoreReader::table)
            .orElse(new TableName(DEFAULT_SCHEMA, store.key()));
    StoreDefinition definition =
        new StoreDefinition(
            store.key(),
            kind,
            store.find("key").map(Setting::names).orElse(List.of()),
            store.find("rule").map(rule -> sums(rule, kind)).orElse(kind == StoreKind.MART),
            Collections.unmodifiableMap(rules),
            feeds(store.require("from", "{source: items}")),
            table.schema(),
            table.table(),
            store.find("connection").map(Setting::text),
            store.find("activate").map(Setting::bool).orElse(true),
            store
                .find("on_error")
                .map(choice -> choice.oneOf(List.of("stop", "quarantine")).equals("quarantine"))
                .orElse(false),
            Times.retention(store),
            store.find("verify").map(Times::schedule));
    checkTables(definition, store.place().key("table"));
    return definition;
  }

  private static boolean sums(Setting rule, StoreKind kind) {
    boolean sums = rule.oneOf(List.of("overwrite", "sum")).equals("sum");
    if (kind == StoreKind.MART && !sums) {
      throw rule.refuse("a mart always sums.", "Remove the rule, or use kind: standard.");
    }
    return sums;
  }

  private static List<StoreDefinition.From> feeds(Setting from) {
    Map<FeedName, StoreDefinition.From> feeds = new LinkedHashMap<>();
    for (Setting item : from.someItems()) {
      StoreDefinition.From feed = feed(item);
      if (feeds.put(feed.feed(), feed) != null) {
        throw item.refuse(
            feed.feed() + " feeds this store twice.",
            "Join the two with a list in where, or put a standard store in between for one.");
      }
    }
    return List.copyOf(feeds.values());
  }

  private static StoreDefinition.From feed(Setting feed) {
    if (feed.isMap()) {
      feed.allowOnly(List.of("source", "store", "where", "map", "start"));
    }
    Optional<FeedName> source = feed.find("source").map(name -> FeedName.source(name.text()));
    Optional<FeedName> store = feed.find("store").map(name -> FeedName.store(name.text()));
    if (source.isPresent() == store.isPresent()) {
      throw feed.refuse(
          "a feed names either a source or a store.",
          "Write from: {source: NAME} or from: {store: NAME}, or a list of these.");
    }
    Map<String, FieldValue> map = new LinkedHashMap<>();
    for (Setting field : feed.find("map").map(Setting::members).orElse(List.of())) {
      map.put(field.key(), value(field));
    }
    return new StoreDefinition.From(
        source.or(() -> store).orElseThrow(),
        SelectionReader.read(feed.find("where")),
        Collections.unmodifiableMap(map),
        feed.find("start").map(start -> start.oneOf(List.of("now"))).isPresent());
  }

  private static FieldValue value(Setting field) {
    if (!field.isMap()) {
      return new FieldValue.Field(field.text());
    }
    field.allowOnly(List.of("value"));
    return new FieldValue.Constant(field.require("value", "plan").literalOrNull());
  }

  private static TableName table(Setting setting) {
    Matcher name = TABLE.matcher(setting.text().strip());
    if (!name.matches()) {
      throw setting.wrongValue(
          "Write table or schema.table, as in SQL: '\"Sales\".\"Open Items\"' keeps case and"
              + " spaces.");
    }
    return new TableName(
        name.group(1) == null ? DEFAULT_SCHEMA : identifier(name.group(1)),
        identifier(name.group(2)));
  }

  private static String identifier(String sql) {
    return sql.startsWith("\"")
        ? sql.substring(1, sql.length() - 1).replace("\"\"", "\"")
        : Ascii.toLowerCase(sql);
  }

  private static void checkTables(StoreDefinition store, Place place) {
    String schema = store.schema();
    if (schema.equals("tidemark")
        || schema.equals("information_schema")
        || schema.startsWith("pg_")) {
      throw place.refuse("the schema \"" + schema + "\" is reserved.", "Choose another.");
    }
    Stream.concat(Stream.of(schema), StoreTables.of(store).stream())
        .forEach(
            name -> StoreTables.checkLength(name, place, "Set a shorter one with table: NAME."));
  }
}
