package io.tidemark.model.configuration;

import io.tidemark.model.definition.Deletes;
import io.tidemark.model.definition.Delta;
import io.tidemark.model.definition.Origin;
import io.tidemark.model.definition.StampType;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a source's {@code delta} and {@code deletes}. */
final class DeltaReader {
  private static final List<String> FIELD_KEYS =
      List.of("field", "type", "safety", "hold_back", "zone", "change_table");
  private static final List<String> KEYS =
      Stream.concat(FIELD_KEYS.stream(), Stream.of("replace")).toList();

  private DeltaReader() {}

  static Delta delta(Setting source, Origin origin, Optional<Duration> sharedSafety) {
    if (origin instanceof Origin.Push) {
      source.forbid("delta", "each push is a request of its own");
    }
    Optional<Setting> written = source.find("delta");
    if (written.isEmpty()) {
      return origin instanceof Origin.Relation ? new Delta.Full() : new Delta.None();
    }
    Setting delta = written.get();
    if (delta.is("full")) {
      return new Delta.Full();
    } else if (!delta.isMap()) {
      throw delta.wrongValue("Write delta: {field: F}, delta: {replace: {...}} or delta: full.");
    }
    delta.allowOnly(KEYS);
    Optional<Setting> replace = delta.find("replace");
    if (replace.isPresent()) {
      FIELD_KEYS.forEach(key -> delta.forbid(key, "a source has field or replace, never both"));
      return replace(replace.get());
    }
    if (!(origin instanceof Origin.Relation)) {
      delta.forbid("change_table", "files have no tables");
    }
    return byField(delta, sharedSafety);
  }

  static Deletes deletes(Setting deletes, Origin origin, Delta delta) {
    Deletes read = deletes(deletes);
    if (read instanceof Deletes.Flag) {
      return read;
    } else if (!(origin instanceof Origin.Relation)) {
      throw deletes.refuse(
          "only a table or a query can be searched for deleted keys.",
          "Send rows of record mode D, with images: [after, delete].");
    } else if (!(delta instanceof Delta.ByField)) {
      throw deletes.refuse(
          "\"deletes\" does not apply: what each load replaces loses its deleted rows anyway.",
          "Remove it, or add delta: {field: F}.");
    }
    return read;
  }

  private static Deletes deletes(Setting deletes) {
    if (deletes.is("compare")) {
      return new Deletes.Compare();
    } else if (!deletes.isMap()) {
      throw deletes.wrongValue("Write compare, {flag: F} or {table: T, field: F}.");
    }
    deletes.allowOnly(List.of("table", "field", "flag"));
    Optional<Setting> flag = deletes.find("flag");
    if (flag.isPresent()) {
      Stream.of("table", "field").forEach(key -> deletes.forbid(key, "there is a flag already"));
      return new Deletes.Flag(flag.get().text());
    }
    return new Deletes.KeyTable(
        deletes.require("table", "deleted_items").text(),
        deletes.require("field", "deleted_at").text());
  }

  private static Delta byField(Setting delta, Optional<Duration> sharedSafety) {
    Setting field = delta.require("field", "changed_at");
    List<String> fields = field.someItems().stream().map(Setting::text).distinct().toList();
    Optional<StampType> type = delta.find("type").map(t -> t.oneOf(List.of(StampType.values())));
    if (type.equals(Optional.of(StampType.NUMERIC))) {
      delta.forbid("hold_back", "a numeric pointer's current value is unknown until it is read");
      delta.forbid("zone", "a numeric pointer is not a time");
    }
    Optional<Setting> safety = delta.find("safety");
    Optional<Setting> count = safety.filter(setting -> setting.text().matches("\\d{1,18}"));
    return new Delta.ByField(
        fields,
        type,
        count.isPresent() ? Optional.empty() : safety.map(Times::duration),
        count.map(setting -> Long.valueOf(setting.text())),
        sharedSafety,
        delta.find("hold_back").map(Times::duration),
        delta.find("zone").map(zone -> zone(zone, type)),
        delta.find("change_table").map(Setting::text));
  }

  private static ZoneId zone(Setting setting, Optional<StampType> type) {
    ZoneId zone = Times.zone(setting, setting.text());
    if (type.filter(Set.of(StampType.UTC, StampType.SAP_TIMESTAMP_LONG)::contains).isPresent()
        && !zone.normalized().equals(ZoneOffset.UTC)) {
      throw setting.refuse(
          "\"zone\" does not apply: a field of type " + type.orElseThrow() + " is in UTC.",
          "Remove it, or use type: timestamp for local times.");
    }
    return zone;
  }

  private static Delta replace(Setting replace) {
    Map<String, Condition> fixed = new LinkedHashMap<>();
    Map<String, Delta.Window> windows = new LinkedHashMap<>();
    for (Setting field : replace.members()) {
      if (field.isMap()) {
        field.allowOnly(List.of("from", "to", "unit", "like", "not"));
      }
      Optional<Setting> unit = field.find("unit");
      if (unit.isPresent()) {
        windows.put(field.key(), window(field, unit.get().oneOf(List.of(Delta.Unit.values()))));
      } else {
        fixed.put(field.key(), SelectionReader.condition(field));
      }
    }
    if (fixed.isEmpty() && windows.isEmpty()) {
      throw replace.refuse(
          "\"replace\" names no field.", "Name one, or write delta: full to replace everything.");
    }
    return new Delta.Replace(new Selection(fixed), Collections.unmodifiableMap(windows));
  }

  private static Delta.Window window(Setting field, Delta.Unit unit) {
    Stream.of("like", "not").forEach(key -> field.forbid(key, "a unit goes with from and to"));
    Optional<Integer> from = field.find("from").map(DeltaReader::offset);
    Optional<Integer> to = field.find("to").map(DeltaReader::offset);
    if ((from.isEmpty() && to.isEmpty())
        || from.orElse(Integer.MIN_VALUE) > to.orElse(Integer.MAX_VALUE)) {
      throw field.refuse(
          "the window on \"" + field.key() + "\" has no ends, or ends before it starts.",
          "Write it as in {from: -1, to: +1, unit: month}.");
    }
    return new Delta.Window(from, to, unit);
  }

  private static int offset(Setting setting) {
    if (!setting.text().matches("[-+]?\\d{1,4}")) {
      throw setting.wrongValue(
          "With a unit, count from the key date: -1, 0 or +1, up to 9999. Fixed values take no"
              + " unit.");
    }
    return Integer.parseInt(setting.text());
  }
}
