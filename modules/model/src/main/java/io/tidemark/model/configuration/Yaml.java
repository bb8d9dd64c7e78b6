package io.tidemark.model.configuration;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * Builds the tree of a YAML text from the parser's events. The library's own composer limits
 * neither depth nor what aliases expand to.
 */
final class Yaml {
  static final int MAX_CHARACTERS = 4_000_000;
  static final int MAX_EXPANDED_CHARACTERS = 16_000_000;
  static final int MAX_VALUES = 400_000;
  static final int MAX_DEPTH = 32;

  private static final String MERGE = "<<";
  private static final String SPLIT = "Split it into several files, and apply each.";

  private record Anchored(Node.Value value, long values, long characters, int height) {}

  private final Path file;
  private final Iterator<Event> events;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private long values;
  private long characters;
  private int deepest;

  private Yaml(Path file, String text) {
    this.file = file;
    // With a smaller buffer the scanner takes quadratic time over a long value.
    LoadSettings settings =
        LoadSettings.builder()
            .setBufferSize(text.length() + 2)
            .setCodePointLimit(Integer.MAX_VALUE)
            .build();
    this.events = new Parse(settings).parseString(text).iterator();
  }

  /** The file's one document, or nothing where it holds only comments. */
  static Optional<Node> read(String text, Path file) {
    if (text.length() > MAX_CHARACTERS) {
      throw Place.of(file).refuse(tooMany(MAX_CHARACTERS, "characters"), SPLIT);
    }
    try {
      return new Yaml(file, text).document();
    } catch (YamlEngineException e) {
      throw SyntaxErrors.explain(e, text, file);
    }
  }

  private static String tooMany(int limit, String what) {
    return String.format(Locale.ROOT, "the file has more than %,d %s.", limit, what);
  }

  private Optional<Node> document() {
    Optional<Node> root = Optional.empty();
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent start) {
        Node node = node(start, 1);
        if (node.value() instanceof Node.Scalar scalar && scalar.isNull()) {
          continue;
        }
        if (root.isPresent()) {
          throw at(start).refuse("a second YAML document starts here.", "Remove the --- line.");
        }
        root = Optional.of(node);
      }
    }
    return root;
  }

  private Node node(NodeEvent event, int depth) {
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw at(event)
            .refuse(
                "a value starts with *, but no anchor of that name is complete above it.",
                "If it is not meant as an alias, put it in quotes: \"*.csv\".");
      }
      count(event, anchored.values(), anchored.characters(), depth + anchored.height());
      return new Node(line(event), anchored.value());
    }
    long valuesBefore = values;
    long charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = 0;
    count(event, 1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth);
    Node.Value value = value(event, depth);
    Anchored anchored =
        new Anchored(value, values - valuesBefore, characters - charactersBefore, deepest - depth);
    event.getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), anchored));
    deepest = Math.max(deepest, deepestBefore);
    return new Node(line(event), value);
  }

  private Node.Value value(NodeEvent event, int depth) {
    if (event instanceof ScalarEvent scalar) {
      if (scalar.getTag().filter(tag -> !tag.startsWith(Tag.PREFIX)).isPresent()) {
        throw at(event).refuse("a value starts with !, which YAML reads as a tag.", "Quote it.");
      }
      return new Node.Scalar(scalar.getValue(), scalar.isPlain() && scalar.getTag().isEmpty());
    } else if (event instanceof MappingStartEvent) {
      return members(depth);
    }
    List<Node> items = new ArrayList<>();
    while (events.next() instanceof NodeEvent item) {
      items.add(node(item, depth + 1));
    }
    return new Node.Items(items);
  }

  private Node.Members members(int depth) {
    Map<String, Node> members = new LinkedHashMap<>();
    List<Node> merged = new ArrayList<>();
    while (events.next() instanceof NodeEvent start) {
      if (!(node(start, depth + 1).value() instanceof Node.Scalar key)) {
        throw at(start).refuse("a list or a map stands where a key belongs.", "Write key: value.");
      }
      Node member = new Node(line(start), node((NodeEvent) events.next(), depth + 1).value());
      if (key.plain() && key.text().equals(MERGE)) {
        merged.addAll(member.value() instanceof Node.Items all ? all.items() : List.of(member));
        continue;
      }
      Node earlier = members.putIfAbsent(key.text(), member);
      if (earlier != null) {
        throw at(start)
            .refuse(
                "the key %s is there already, on line %d."
                    .formatted(Setting.quotedKey(key.text()), earlier.line()),
                "Remove or rename one of them.");
      }
    }
    for (Node defaults : merged) {
      if (!(defaults.value() instanceof Node.Members map)) {
        throw Place.of(file, defaults).refuse("<< merges only maps.", "Write <<: *anchor.");
      }
      map.members().forEach(members::putIfAbsent);
    }
    return new Node.Members(members);
  }

  private void count(Event event, long moreValues, long moreCharacters, int depth) {
    values += moreValues;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw at(event).refuse(tooMany(MAX_DEPTH, "levels of nesting"), "Flatten it.");
    } else if (values > MAX_VALUES) {
      throw at(event).refuse(tooMany(MAX_VALUES, "keys and values, aliases written out"), SPLIT);
    } else if (characters > MAX_EXPANDED_CHARACTERS) {
      throw at(event)
          .refuse(tooMany(MAX_EXPANDED_CHARACTERS, "characters, aliases written out"), SPLIT);
    }
  }

  private Place at(Event event) {
    return Place.of(file, line(event));
  }

  private static int line(Event event) {
    return event.getStartMark().map(Mark::getLine).orElse(0) + 1;
  }
}
