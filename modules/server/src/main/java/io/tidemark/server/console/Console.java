package io.tidemark.server.console;

import com.google.common.io.Resources;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.server.http.Access;
import io.tidemark.server.http.Reply;
import io.tidemark.server.http.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Map;

/** Serves the console's files. They hold no data, so they need no token; their calls do. */
public final class Console {
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
              + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
              + " require-trusted-types-for 'script'; trusted-types 'none'",
          "Referrer-Policy",
          "no-referrer",
          "Cross-Origin-Opener-Policy",
          "same-origin");
  private static final Map<String, String> MEDIA_TYPES =
      Map.of(
          "html", "text/html; charset=UTF-8",
          "css", "text/css; charset=UTF-8",
          "js", "text/javascript; charset=UTF-8",
          "svg", "image/svg+xml");

  private Console() {}

  public static List<Route> routes() {
    return List.of(
        Route.of("GET /", "console", Access.OPEN, "The console")
            .givesText("text/html")
            .handle(call -> file("index.html")),
        Route.of("GET /console/{file}", "consoleFile", Access.OPEN, "A file of the console")
            .givesText("text/css", "text/javascript", "image/svg+xml")
            .handle(call -> file(call.variable("file"))));
  }

  private static Reply file(String name) {
    String type = MEDIA_TYPES.get(name.substring(name.indexOf('.') + 1));
    URL file = name.matches("[a-z-]+\\.[a-z]+") ? Console.class.getResource(name) : null;
    if (type == null || file == null) {
      throw ErrorCode.NOT_FOUND.because("The console has no such file.", "Open / in a browser.");
    }
    try {
      return new Reply.Whole(200, HEADERS, type, Resources.toByteArray(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
