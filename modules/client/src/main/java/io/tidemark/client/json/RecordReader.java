package io.tidemark.client.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Builds the API's records from a parser that stands on a value's first token. */
final class RecordReader {
  private final JsonParser parser;
  private final boolean strict;

  /** A strict reader refuses unknown members; another skips them. */
  RecordReader(JsonParser parser, boolean strict) {
    this.parser = parser;
    this.strict = strict;
  }

  Object read(Type type) throws IOException {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType() == Optional.class) {
        return parser.hasToken(JsonToken.VALUE_NULL)
            ? Optional.empty()
            : Optional.of(read(arguments[0]));
      }
      return generic.getRawType() == Map.class ? map(arguments[1]) : list(arguments[0]);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isArray()) {
      Object[] empty = (Object[]) Array.newInstance(plain.componentType(), 0);
      return list(plain.componentType()).toArray(empty);
    }
    return plain.isRecord() ? record(plain) : scalar(plain);
  }

  private List<Object> list(Type element) throws IOException {
    expect(parser.hasToken(JsonToken.START_ARRAY), "a list");
    List<Object> list = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      list.add(read(element));
    }
    return list;
  }

  private Map<String, Object> map(Type value) throws IOException {
    expect(parser.hasToken(JsonToken.START_OBJECT), "an object");
    Map<String, Object> map = new LinkedHashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      map.put(name, read(value));
    }
    return map;
  }

  private Object record(Class<?> type) throws IOException {
    expect(parser.hasToken(JsonToken.START_OBJECT), "an object");
    RecordLayout layout = RecordLayout.of(type);
    List<String> names = layout.names();
    Object[] values = new Object[names.size()];
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      int index = names.indexOf(name);
      parser.nextToken();
      if (index >= 0) {
        values[index] = read(layout.components().get(index).getGenericType());
      } else if (strict) {
        throw wrong("there is no member \"" + name + "\"; the members are " + names);
      } else {
        parser.skipChildren();
      }
    }
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null) {
        values[i] = absent(names.get(i), layout.components().get(i).getType());
      }
    }
    return layout.create(values);
  }

  private Object absent(String name, Class<?> type) throws IOException {
    if (type == Optional.class) {
      return Optional.empty();
    } else if (type == List.class) {
      return List.of();
    } else if (type == boolean.class) {
      return false;
    }
    throw wrong("the member \"" + name + "\" is missing");
  }

  private Object scalar(Class<?> type) throws IOException {
    if (type == boolean.class) {
      expect(parser.currentToken().isBoolean(), "true or false");
      return parser.getBooleanValue();
    } else if (type == long.class || type == Long.class || type == int.class) {
      expect(parser.hasToken(JsonToken.VALUE_NUMBER_INT), "a whole number");
      return type == int.class ? (Object) parser.getIntValue() : (Object) parser.getLongValue();
    }
    expect(parser.currentToken().isScalarValue() && !parser.hasToken(JsonToken.VALUE_NULL), "text");
    String text = parser.getText();
    if (type == String.class) {
      return text;
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        if (constant.toString().equals(text)) {
          return constant;
        }
      }
      throw wrong("\"" + text + "\" is none of " + Arrays.toString(type.getEnumConstants()));
    } else if (type == UUID.class) {
      return UUID.fromString(text);
    }
    try {
      return type == LocalDate.class ? LocalDate.parse(text) : type.cast(Instant.parse(text));
    } catch (DateTimeParseException e) {
      throw wrong("\"" + text + "\" is not in the form of ISO 8601, such as 2026-01-31");
    }
  }

  private void expect(boolean holds, String what) throws IOException {
    if (!holds) {
      String place = parser.getParsingContext().pathAsPointer().toString();
      throw wrong((place.isEmpty() ? "it" : place) + " must be " + what);
    }
  }

  private JsonParseException wrong(String cause) {
    return new JsonParseException(parser, cause);
  }
}
