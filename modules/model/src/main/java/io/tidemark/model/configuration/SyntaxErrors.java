package io.tidemark.model.configuration;

import io.tidemark.model.error.TidemarkException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Explains why a text is not YAML. The parser's exception quotes the line, which may hold a
 * password, so it is neither shown nor kept as a cause.
 */
final class SyntaxErrors {
  private static final Pattern QUOTED_INPUT =
      Pattern.compile("(,? but found|(?<=tag handle)|(?<=escape character)).*", Pattern.DOTALL);

  private SyntaxErrors() {}

  static TidemarkException explain(YamlEngineException failure, String text, Path file) {
    if (failure instanceof MarkedYamlEngineException marked) {
      return explainMarked(marked, text, file);
    }
    int at = failure instanceof ReaderException reader ? text.indexOf(reader.getCodePoint()) : 0;
    return Place.of(file, 1 + (int) text.chars().limit(at).filter(c -> c == '\n').count())
        .refuse(
            "there is a character that YAML does not allow.",
            "Remove any control character, and save the file as UTF-8.");
  }

  private static TidemarkException explainMarked(
      MarkedYamlEngineException failure, String text, Path file) {
    int index = failure.getProblemMark().map(Mark::getLine).orElse(0);
    Place place = Place.of(file, index + 1);
    String line = text.lines().skip(index).findFirst().orElse("");
    if (line.matches(" *\t.*") || failure.getProblem().contains("TAB")) {
      return place.refuse("YAML does not allow a tab here.", "Indent with spaces.");
    }
    String start =
        failure
            .getContextMark()
            .filter(mark -> mark.getLine() != index)
            .map(mark -> ", in what starts on line " + (mark.getLine() + 1))
            .orElse("");
    return place.refuse(
        "this is not valid YAML: %s%s."
            .formatted(QUOTED_INPUT.matcher(failure.getProblem()).replaceFirst(""), start),
        line.contains("${")
            ? "Inside { } or [ ], put a variable in quotes: \"${NAME}\"."
            : "Check the indentation, brackets and quotes. Quote a value that holds \": \" or"
                + " starts with a sign such as % or @.");
  }
}
