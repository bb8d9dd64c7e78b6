package io.tidemark.extract.file.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.pack.BatchWriter;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** JSON objects, one to a line or in one array. A nested value becomes its JSON text. */
final class JsonRecords implements Records {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Limits.JSON_DEPTH)
                  .maxStringLength(BatchWriter.MAX_ROW_BYTES)
                  .build())
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .build();

  private final Input input;
  private final JsonParser parser;
  private final Cells cells;
  private final List<String> names = new ArrayList<>();
  private final Map<String, Integer> cellByFoldedName = new HashMap<>();

  JsonRecords(Input input, Reader reader) throws IOException {
    this.input = input;
    parser = JSON.createParser(reader);
    cells = new Cells(input);
    cells.begin(1);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public boolean hasHeader() {
    return false;
  }

  @Override
  public boolean impliesDecimalPoint() {
    return true;
  }

  @Override
  public Cells cells() {
    return cells;
  }

  @Override
  public boolean next() throws IOException {
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY
              && parser.getParsingContext().getNestingDepth() == 1)) {
        token = parser.nextToken();
      }
      if (token == null) {
        return false;
      }
      cells.begin(parser.currentTokenLocation().getLineNr());
      if (token != JsonToken.START_OBJECT) {
        throw malformed(cells.place(), "this is no object");
      }
      readMembers();
      return true;
    } catch (StreamConstraintsException e) {
      throw parser.getParsingContext().getNestingDepth() < Limits.JSON_DEPTH
          ? ErrorCode.TOO_LARGE.because(
              cells.place() + ": a value is too long: " + summary(e) + ".", "Shorten it.")
          : ErrorCode.TOO_LARGE.because(
              cells.place()
                  + ": JSON is nested deeper than the limit of "
                  + Limits.JSON_DEPTH
                  + ".",
              "Flatten the value, or send it as a string.");
    } catch (JsonProcessingException e) {
      boolean between = parser.getParsingContext().inRoot();
      throw malformed(
          between ? input.place(parser.currentLocation().getLineNr()) : cells.place(), summary(e));
    }
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }

  private void readMembers() throws IOException {
    int cell = -1;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      // Most lines have their members in the order of the first.
      cell = cell + 1 < names.size() && names.get(cell + 1).equals(name) ? cell + 1 : cellOf(name);
      if (cells.form(cell) != Cells.Form.ABSENT) {
        cells.damaged("it has the member \"" + name + "\" twice");
      }
      JsonToken token = parser.nextToken();
      if (token == JsonToken.VALUE_NULL) {
        cells.set(cell, new char[0], 0, 0, Cells.Form.BARE);
      } else if (token.isStructStart()) {
        char[] text = nested();
        cells.set(cell, text, 0, text.length, Cells.Form.QUOTED);
      } else {
        char[] text = parser.getTextCharacters();
        int from = parser.getTextOffset();
        Cells.Form form = token.isNumeric() ? Cells.Form.NUMBER : Cells.Form.QUOTED;
        cells.set(cell, text, from, from + parser.getTextLength(), form);
      }
    }
  }

  private int cellOf(String name) {
    return cellByFoldedName.computeIfAbsent(
        Headings.fold(name),
        unused -> {
          if (names.size() == Limits.COLUMNS) {
            throw Limits.tooManyColumns(cells.place());
          } else if (!UTF_8.newEncoder().canEncode(name) || name.indexOf(0) >= 0) {
            throw input.undecodable(cells.line());
          }
          names.add(name.strip());
          return names.size() - 1;
        });
  }

  private char[] nested() throws IOException {
    CharArrayWriter text = new CharArrayWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = depth == 0 ? parser.currentToken() : parser.nextToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (token.isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
        }
        if (text.size() > BatchWriter.MAX_ROW_BYTES) {
          throw Limits.rowTooLarge(cells.place());
        }
      } while (depth > 0);
    }
    return text.toCharArray();
  }

  // Jackson goes on to name its own classes and settings.
  private static String summary(JsonProcessingException e) {
    return e.getOriginalMessage()
        .replaceFirst("(?s)(: enable |, from `| \\(start marker|\n).*", "");
  }

  private static TidemarkException malformed(String place, String cause) {
    return ErrorCode.BAD_DATA.because(
        place + ": this is not JSON Lines: " + cause + ".",
        "Write one whole JSON object on each line.");
  }
}
