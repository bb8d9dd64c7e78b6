package io.tidemark.storage.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import io.tidemark.model.json.Json;
import io.tidemark.model.row.Column;
import io.tidemark.model.row.ColumnType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Writes PostgreSQL's CSV records as the objects that {@code row_to_json} would give, which takes
 * the server more than twice as long. Values of {@link ColumnType.Kind#OTHER} must come as JSON.
 */
final class JsonRows {
  private record Member(SerializedString name, ColumnType.Kind kind) {}

  private final List<Member> members;
  private final OutputStream out;
  private final JsonGenerator json;

  JsonRows(List<Column> columns, OutputStream out) {
    this.out = out;
    members =
        columns.stream()
            .map(column -> new Member(new SerializedString(column.name()), column.type().kind()))
            .toList();
    try {
      json = Json.MAPPER.createGenerator(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    json.disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM).setRootValueSeparator(null);
  }

  /** Writes one object with no line break in it, and uses the record up. */
  void write(byte[] record) {
    try {
      object(record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void object(byte[] record) throws IOException {
    json.writeStartObject();
    int start = 0;
    for (Member member : members) {
      int end = CsvCells.end(record, start);
      json.writeFieldName(member.name());
      if (end == start) {
        json.writeNull();
      } else {
        value(member.kind(), record, start, CsvCells.unquote(record, start, end));
      }
      start = end + 1;
    }
    json.writeEndObject();
    json.flush();
  }

  private void value(ColumnType.Kind kind, byte[] bytes, int start, int length) throws IOException {
    switch (kind) {
      case TEXT, BYTEA, DATE, TIME, UUID -> json.writeUTF8String(bytes, start, length);
      case TIMESTAMP, TIMESTAMPTZ -> json.writeString(iso(new String(bytes, start, length, UTF_8)));
      case NUMERIC, REAL, DOUBLE, SMALLINT, INTEGER, BIGINT -> {
        String number = new String(bytes, start, length, UTF_8);
        // JSON has no NaN or Infinity.
        if (Character.isDigit(bytes[start + length - 1])) {
          json.writeNumber(number);
        } else {
          json.writeString(number);
        }
      }
      case BOOLEAN, OTHER -> raw(bytes, start, length);
    }
  }

  // Past the generator, which would have a value of many megabytes decoded first.
  private void raw(byte[] bytes, int start, int length) throws IOException {
    for (int at = start; at < start + length; at++) {
      // A json column keeps its line breaks, which there are only white space.
      if (bytes[at] == '\n' || bytes[at] == '\r') {
        bytes[at] = ' ';
      }
    }
    json.writeRawValue("");
    json.flush();
    out.write(bytes, start, length);
  }

  // Tidemark's sessions are in UTC.
  private static String iso(String timestamp) {
    int gap = timestamp.indexOf(' ');
    return gap < 0
        ? timestamp
        : timestamp.substring(0, gap) + 'T' + timestamp.substring(gap + 1).replace("+00", "+00:00");
  }
}
