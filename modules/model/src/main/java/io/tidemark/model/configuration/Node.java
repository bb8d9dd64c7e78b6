package io.tidemark.model.configuration;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A YAML value with the line of its key, or its own line where it has no key. */
record Node(int line, Value value) {
  sealed interface Value {}

  /** Always text, so that 0815, +1, 1.50 and no stay as they were typed. */
  record Scalar(String text, boolean plain) implements Value {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    boolean isNull() {
      return plain && NULLS.contains(text);
    }
  }

  record Items(List<Node> items) implements Value {}

  record Members(Map<String, Node> members) implements Value {}
}
