package io.tidemark.model.configuration;

import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads {@code select}, {@code where} and their conditions. */
final class SelectionReader {
  private SelectionReader() {}

  static Selection read(Optional<Setting> setting) {
    Map<String, Condition> conditions = new LinkedHashMap<>();
    for (Setting field : setting.map(Setting::members).orElse(List.of())) {
      conditions.put(field.key(), condition(field));
    }
    return new Selection(conditions);
  }

  static Condition condition(Setting setting) {
    if (setting.isList()) {
      List<Condition> any = setting.someItems().stream().map(SelectionReader::condition).toList();
      return any.size() == 1 ? any.get(0) : new Condition.AnyOf(any);
    } else if (!setting.isMap()) {
      return setting
          .literalOrNull()
          .<Condition>map(Condition.Equal::new)
          .orElseGet(Condition.Null::new);
    }
    setting.allowOnly(List.of("from", "to", "like", "not"));
    List<Condition> forms = new ArrayList<>();
    Optional<String> from = setting.find("from").flatMap(Setting::literalOrNull);
    Optional<String> to = setting.find("to").flatMap(Setting::literalOrNull);
    if (from.isPresent() || to.isPresent()) {
      forms.add(new Condition.Range(from, to));
    }
    setting.find("like").ifPresent(like -> forms.add(like(like)));
    setting.find("not").ifPresent(not -> forms.add(new Condition.Not(condition(not))));
    if (forms.isEmpty()) {
      throw setting.refuse(
          "the condition on " + Setting.quotedKey(setting.key()) + " is empty.",
          "Write a value, {from, to}, {like}, {not}, or a list of these.");
    }
    return forms.size() == 1 ? forms.get(0) : new Condition.AllOf(List.copyOf(forms));
  }

  private static Condition like(Setting setting) {
    String pattern = setting.literal();
    if (pattern.replace("\\\\", "").endsWith("\\")) {
      throw setting.wrongValue("A backslash escapes what follows it. Write two to match one.");
    }
    return new Condition.Like(pattern);
  }
}
