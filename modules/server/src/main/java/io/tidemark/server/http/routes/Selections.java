package io.tidemark.server.http.routes;

import com.google.common.collect.Maps;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.selection.Condition;
import io.tidemark.model.selection.Selection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads conditions as the command line writes them. */
final class Selections {
  private Selections() {}

  /** Each is {@code FIELD=VALUE} or {@code FIELD=LOW..HIGH}: OR within a field, AND across. */
  static Selection parse(List<String> written) {
    Map<String, List<Condition>> byField = new LinkedHashMap<>();
    for (String text : written) {
      int equals = text.indexOf('=');
      if (equals < 1 || text.substring(equals).equals("=..")) {
        throw ErrorCode.INVALID.because(
            "\"" + text + "\" is no selection.", "Write FIELD=VALUE or FIELD=LOW..HIGH.");
      }
      byField
          .computeIfAbsent(text.substring(0, equals), field -> new ArrayList<>())
          .add(condition(text.substring(equals + 1)));
    }
    return new Selection(
        Maps.transformValues(
            byField, any -> any.size() == 1 ? any.get(0) : new Condition.AnyOf(any)));
  }

  private static Condition condition(String value) {
    int dots = value.indexOf("..");
    return dots < 0
        ? new Condition.Equal(value)
        : new Condition.Range(end(value.substring(0, dots)), end(value.substring(dots + 2)));
  }

  private static Optional<String> end(String text) {
    return text.isEmpty() ? Optional.empty() : Optional.of(text);
  }
}
