package io.tidemark.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.server.token.Caller;
import io.tidemark.server.token.Tokens;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpRequest;

/** Decides who is calling, and whether they may. */
final class Gate {
  private final Tokens tokens;
  private final Lanes lanes;

  Gate(Tokens tokens, Lanes lanes) {
    this.tokens = tokens;
    this.lanes = lanes;
  }

  CompletionStage<Caller> identify(HttpRequest request) {
    String token =
        header(request, "Authorization")
            .flatMap(Gate::token)
            .orElseThrow(() -> unauthorized("This call needs a token."));
    Optional<Caller> known = tokens.remembered(token);
    return known.isPresent()
        ? CompletableFuture.completedFuture(known.get())
        : lanes.run(
            Lane.TOKENS,
            () ->
                tokens
                    .remembered(token)
                    .or(() -> tokens.lookUp(token))
                    .orElseThrow(() -> unauthorized("The token is unknown or was revoked.")));
  }

  static void authorize(
      HttpRequest request, Caller caller, Route route, Map<String, String> variables) {
    if (!route.method.equals("GET") && isCrossSite(request)) {
      throw ErrorCode.FORBIDDEN.because(
          "A page of another site may not change anything here.",
          "Call from this node's own console, or from a program.");
    }
    List<String> scopes = route.access.scopes(variables);
    if (!scopes.isEmpty() && scopes.stream().noneMatch(caller::has)) {
      throw ErrorCode.FORBIDDEN.because(
          "Token \"" + caller.name() + "\" lacks the scope " + String.join(" or ", scopes) + ".",
          "An admin can make one that has it: tidemark token create NAME --scope " + scopes.get(0));
    }
  }

  // A browser sends remembered Basic credentials with any page's calls, but says where they are
  // from. Over plain HTTP beyond loopback it says so only in Origin.
  private static boolean isCrossSite(HttpRequest request) {
    Optional<String> site = header(request, "Sec-Fetch-Site");
    if (site.isPresent()) {
      return !site.get().equals("same-origin") && !site.get().equals("none");
    }
    String host = "://" + header(request, "Host").orElse("");
    return header(request, "Origin")
        .filter(origin -> !origin.equalsIgnoreCase("http" + host))
        .filter(origin -> !origin.equalsIgnoreCase("https" + host))
        .isPresent();
  }

  private static Optional<String> token(String authorization) {
    String credentials = authorization.substring(authorization.indexOf(' ') + 1).strip();
    if (authorization.regionMatches(true, 0, "Bearer ", 0, 7)) {
      return Optional.of(credentials);
    } else if (!authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      return Optional.empty();
    }
    try {
      String pair = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return Optional.of(pair.substring(pair.indexOf(':') + 1));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Optional<String> header(HttpRequest request, String name) {
    return request.getHeader(name).map(HttpHeader::value);
  }

  private static TidemarkException unauthorized(String cause) {
    return ErrorCode.UNAUTHORIZED.because(
        cause,
        "Send TIDEMARK_TOKEN, or the content of the file \"token\" in the node's data folder, as a"
            + " Bearer token or a Basic password.");
  }
}
