package io.tidemark.client.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import io.tidemark.model.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The same JSON as {@link Json} gives for the API's records, on Jackson's streaming layer alone.
 * Starting its data binding would take longer than all the rest of a command.
 */
public final class RecordJson {
  private static final JsonFactory FACTORY = new JsonFactory();

  private RecordJson() {}

  /** Reads a record or an array of records, and skips the members that a newer node added. */
  public static <T> T readReply(InputStream in, Class<T> type) throws IOException {
    return read(in, type, false);
  }

  /** Refuses unknown members, so that a mistyped flag is not taken for an absent one. */
  public static <T> T readCall(InputStream in, Class<T> type) throws IOException {
    return read(in, type, true);
  }

  private static <T> T read(InputStream in, Class<T> type, boolean strict) throws IOException {
    try (JsonParser parser = FACTORY.createParser(in)) {
      parser.nextToken();
      T value = type.cast(new RecordReader(parser, strict).read(type));
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "something follows its end");
      }
      return value;
    }
  }

  public static String write(Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      write(value, out);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return text.toString();
  }

  private static void write(@Nullable Object value, JsonGenerator out)
      throws IOException, ReflectiveOperationException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof Optional<?> optional) {
      write(optional.orElse(null), out);
    } else if (value instanceof Boolean || value instanceof Number) {
      out.writeRawValue(value.toString());
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        out.writeFieldName(entry.getKey().toString());
        write(entry.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof Record) {
      out.writeStartObject();
      for (RecordComponent component : RecordLayout.of(value.getClass()).components()) {
        out.writeFieldName(component.getName());
        write(component.getAccessor().invoke(value), out);
      }
      out.writeEndObject();
    } else {
      out.writeString(value.toString());
    }
  }
}
