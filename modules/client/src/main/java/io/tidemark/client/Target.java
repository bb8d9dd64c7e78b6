package io.tidemark.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.definition.FeedName;
import java.net.URLEncoder;
import java.time.Duration;

/** A path and a query, with every name and value in them encoded. */
record Target(String text) {
  static Target of(String... segments) {
    return new Target("/v1").then(segments);
  }

  static Target of(FeedName feed, String... segments) {
    return of(feed.isSource() ? "sources" : "stores", feed.name()).then(segments);
  }

  Target then(String... segments) {
    StringBuilder path = new StringBuilder(text);
    for (String segment : segments) {
      path.append('/').append(encode(segment));
    }
    return new Target(path.toString());
  }

  Target with(String parameter, Object value) {
    return new Target(
        text + (text.contains("?") ? '&' : '?') + parameter + '=' + encode(value.toString()));
  }

  Target waiting(Duration wait) {
    return with("wait", wait.toSeconds());
  }

  private static String encode(String part) {
    return URLEncoder.encode(part, UTF_8).replace("+", "%20");
  }
}
