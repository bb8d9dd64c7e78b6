package io.tidemark.server.http;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.row.Names;
import io.tidemark.server.token.Caller;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpRequest;
import org.apache.pekko.http.javadsl.model.Query;

/** One call of a route, as its handler sees it. */
public final class Call {
  static final long LONGEST_WAIT_SECONDS = 300;
  private static final Pattern PREFER_WAIT = Pattern.compile("(?i)\\bwait\\s*=\\s*\"?(\\d{1,9})");

  private final HttpRequest request;
  private final Query query;
  private final Map<String, String> variables;
  private final Optional<Caller> caller;
  private final RequestBody body;
  private final Lanes lanes;

  Call(
      HttpRequest request,
      Map<String, String> variables,
      Optional<Caller> caller,
      RequestBody body,
      Lanes lanes) {
    this.request = request;
    this.query = request.getUri().query();
    this.variables = variables;
    this.caller = caller;
    this.body = body;
    this.lanes = lanes;
  }

  /** Not for open routes. */
  public Caller caller() {
    return caller.orElseThrow();
  }

  /** The path as it was sent. */
  public String path() {
    return request.getUri().getPathString();
  }

  public String variable(String name) {
    return requireNonNull(variables.get(name), name);
  }

  public String source() {
    return variable("source");
  }

  public String store() {
    return variable("store");
  }

  public FeedName feed() {
    return variables.containsKey("source") ? FeedName.source(source()) : FeedName.store(store());
  }

  public UUID id() {
    try {
      return UUID.fromString(variable("id"));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.NOT_FOUND.because(
          "\"" + variable("id") + "\" is no id.", "Follow the Location of the first reply.", e);
    }
  }

  public Optional<String> header(String name) {
    return request.getHeader(name).map(HttpHeader::value);
  }

  /** In the order given. */
  public List<String> parameters(String name) {
    return query.toList().stream()
        .filter(pair -> pair.first().equals(name))
        .map(pair -> pair.second())
        .toList();
  }

  public Optional<String> choice(String name, String... allowed) {
    Optional<String> value = query.get(name);
    if (value.isPresent() && !List.of(allowed).contains(value.get())) {
      throw wrong(name, value.get(), String.join(" or ", allowed));
    }
    return value;
  }

  public boolean flag(String name) {
    return choice(name, "true", "false").map(Boolean::parseBoolean).orElse(false);
  }

  /** A parameter or path variable between 0 and {@code most}. */
  public Optional<Long> number(String name, long most) {
    return Optional.ofNullable(variables.get(name))
        .or(() -> query.get(name))
        .map(
            text -> {
              Long value = Longs.tryParse(text);
              if (value == null || value < 0 || value > most) {
                throw wrong(name, text, "a whole number from 0 to " + most);
              }
              return value;
            });
  }

  public Optional<Long> number(String name) {
    return number(name, Long.MAX_VALUE);
  }

  /** How many entries a page of a list has. */
  public int limit() {
    return number("limit", 10_000).orElse(100L).intValue();
  }

  /** How long the caller wants to wait, from now on. */
  public Patience patience() {
    long seconds =
        number("wait")
            .or(
                () ->
                    header("Prefer")
                        .map(PREFER_WAIT::matcher)
                        .filter(Matcher::find)
                        .map(found -> Long.parseLong(found.group(1))))
            .orElse(0L);
    return new Patience(Duration.ofSeconds(Math.min(seconds, LONGEST_WAIT_SECONDS)), lanes);
  }

  /** The JSON body, of the type that the route takes. */
  public <T> T body(Class<T> type) {
    return body.json(type);
  }

  public InputStream stream() {
    return body.stream();
  }

  /** A mistyped parameter must not be taken for an absent one. */
  void checkParameters(Route route) {
    List<String> known =
        route.parameters.stream()
            .filter(parameter -> parameter.in().equals("query"))
            .map(Route.Parameter::name)
            .toList();
    for (String name : query.toMap().keySet()) {
      if (!known.contains(name)) {
        throw ErrorCode.INVALID.because(
            "This call has no parameter \"" + name + "\".", Names.suggestion(name, known));
      }
    }
  }

  private static TidemarkException wrong(String name, String value, String expected) {
    return ErrorCode.INVALID.because(
        "\"" + name + "\" cannot be \"" + value + "\".", "Give " + expected + ".");
  }
}
