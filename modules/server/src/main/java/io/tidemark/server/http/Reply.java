package io.tidemark.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.json.Json;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** What a route answers. */
public sealed interface Reply {
  Reply NONE = new Whole(204, Map.of(), "", new byte[0]);

  @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
  record Whole(int status, Map<String, String> headers, String mediaType, byte[] body)
      implements Reply {}

  /** Written as the caller reads. A failure before the first bytes is an ordinary problem. */
  record Streamed(
      Lane lane, Map<String, String> headers, String mediaType, Consumer<OutputStream> writer)
      implements Reply {}

  /** Holds no thread until it comes. */
  record Later(CompletionStage<Reply> reply) implements Reply {}

  static Reply json(Object value) {
    return json(200, Map.of(), value);
  }

  static Reply json(int status, Map<String, String> headers, Object value) {
    return new Whole(status, headers, "application/json", Json.write(value).getBytes(UTF_8));
  }

  /** Long work: 200 once it is over, and until then 202 with the path to follow. */
  static Reply progress(boolean over, String path, Object value) {
    return json(over ? 200 : 202, Map.of("Location", path), value);
  }
}
