package io.tidemark.model.configuration;

import io.tidemark.model.error.ErrorCode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a configuration file. */
public final class ConfigurationReader {
  /** The longest text that is read. */
  public static final int MAX_CHARACTERS = Yaml.MAX_CHARACTERS;

  private static final List<String> KEYS = List.of("safety", "connections", "sources", "stores");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_-]{0,127}");

  private ConfigurationReader() {}

  /**
   * Throws {@link ErrorCode#INVALID}, with the file and line of each mistake.
   *
   * @param file where the text came from; relative paths in it start at its folder
   */
  public static Configuration read(String text, Path file) {
    Path path = file.toAbsolutePath().normalize();
    Node root =
        Yaml.read(text, path)
            .filter(node -> node.value() instanceof Node.Members)
            .orElseThrow(
                () ->
                    Place.of(path, 1)
                        .refuse(
                            "the file defines nothing.",
                            "Give it the keys connections, sources and stores. tidemark discover"
                                + " prints an example."));
    Setting top = new Setting(path, "", root);
    Mistakes mistakes = new Mistakes();
    for (Setting member : top.members()) {
      // Keys that start with x- are the user's own, as a home for anchors.
      if (!KEYS.contains(member.key()) && !member.key().startsWith("x-")) {
        mistakes.add(member.unknownAmong(KEYS));
      }
    }
    Optional<Duration> safety =
        top.find("safety")
            .filter(setting -> mistakes.attempt(() -> Times.duration(setting)))
            .map(Times::duration);
    Configuration configuration =
        new Configuration(
            path,
            section(top, "connections", mistakes, ConnectionReader::read),
            section(top, "sources", mistakes, source -> SourceReader.read(source, safety)),
            section(top, "stores", mistakes, StoreReader::read),
            top.place());
    mistakes.throwIfAny();
    return configuration;
  }

  /** Whether a connection, source or store may be called so. Names appear in URLs and commands. */
  public static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  private static <T> Map<String, T> section(
      Setting top, String key, Mistakes mistakes, Function<Setting, T> reader) {
    List<Setting> entries = new ArrayList<>();
    top.find(key).ifPresent(section -> mistakes.attempt(() -> entries.addAll(section.members())));
    Map<String, T> definitions = new LinkedHashMap<>();
    for (Setting entry : entries) {
      if (isName(entry.key())) {
        mistakes.attempt(() -> definitions.put(entry.key(), reader.apply(entry)));
      } else {
        mistakes.add(
            entry.refuse(
                Setting.quotedKey(entry.key()) + " cannot be a name.",
                "Use up to 128 letters, digits, _ and -, and do not start with -."));
      }
    }
    return Collections.unmodifiableMap(definitions);
  }
}
