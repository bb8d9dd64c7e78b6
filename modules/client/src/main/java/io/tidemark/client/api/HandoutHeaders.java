package io.tidemark.client.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.Handout;
import io.tidemark.model.selection.Selection;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A {@link Handout} as the headers of the reply that carries its package. */
public final class HandoutHeaders {
  private static final String REQUEST = "Tidemark-Request";
  private static final String PACKAGE = "Tidemark-Package";
  private static final String PACKAGES = "Tidemark-Packages";
  private static final String MODE = "Tidemark-Mode";
  private static final String INIT = "Tidemark-Init";
  private static final String REPLACES = "Tidemark-Replaces";

  public static final List<String> NAMES =
      List.of(REQUEST, PACKAGE, PACKAGES, MODE, INIT, REPLACES);

  private HandoutHeaders() {}

  public static Map<String, String> write(Handout handout) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put(REQUEST, Long.toString(handout.request()));
    headers.put(PACKAGE, Integer.toString(handout.packageNumber()));
    headers.put(PACKAGES, Integer.toString(handout.packages()));
    headers.put(MODE, handout.mode());
    headers.put(INIT, Boolean.toString(handout.init()));
    handout.replaces().ifPresent(selection -> headers.put(REPLACES, ascii(selection)));
    return headers;
  }

  public static Handout read(Function<String, Optional<String>> header) {
    return new Handout(
        Long.parseLong(header.apply(REQUEST).orElseThrow()),
        Integer.parseInt(header.apply(PACKAGE).orElseThrow()),
        Integer.parseInt(header.apply(PACKAGES).orElseThrow()),
        header.apply(MODE).orElseThrow(),
        Boolean.parseBoolean(header.apply(INIT).orElseThrow()),
        header.apply(REPLACES).map(text -> Json.read(text, Selection.class)));
  }

  private static String ascii(Selection selection) {
    try {
      return Json.MAPPER
          .writer()
          .with(JsonWriteFeature.ESCAPE_NON_ASCII)
          .writeValueAsString(selection);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
