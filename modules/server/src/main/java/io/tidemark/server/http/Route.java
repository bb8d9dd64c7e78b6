package io.tidemark.server.http;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/** One operation of the API. Routing, access checks and the OpenAPI document all come from it. */
public final class Route {
  /** Blocks as it likes: it runs on the route's lane. */
  public interface Handler {
    Reply handle(Call call);
  }

  /** Answers a call with a tiny body without a thread of its own, or leaves it to the handler. */
  public interface Shortcut {
    CompletionStage<Optional<Reply>> take(Call call);
  }

  /** {@code in} is query or header; {@code type} is one of JSON Schema's. */
  record Parameter(String name, String in, String type, String description) {}

  /** JSON of a record or an array of records, or else text of the given media types. */
  record Body(Optional<Class<?>> json, List<String> mediaTypes) {
    static final Body NONE = new Body(Optional.empty(), List.of());

    static Body of(Class<?> type) {
      return new Body(Optional.of(type), List.of("application/json"));
    }
  }

  /** A route's declaration. Calls that change something are audited unless it says otherwise. */
  public static final class Builder {
    private final String method;
    private final String path;
    private final String operation;
    private final Access access;
    private final String summary;
    private final List<Parameter> parameters = new ArrayList<>();
    private final Map<Integer, Body> replies = new TreeMap<>();
    private List<String> replyHeaders = List.of();
    private Body takes = Body.NONE;
    private Lane lane = Lane.QUICK;
    private boolean audited;
    private Optional<Shortcut> shortcut = Optional.empty();

    private Builder(String call, String operation, Access access, String summary) {
      this.method = call.substring(0, call.indexOf(' '));
      this.path = call.substring(call.indexOf(' ') + 1);
      this.operation = operation;
      this.access = access;
      this.summary = summary;
      this.audited = !method.equals("GET");
    }

    public Builder query(String name, String type, String description) {
      parameters.add(new Parameter(name, "query", type, description));
      return this;
    }

    public Builder header(String name, String description) {
      parameters.add(new Parameter(name, "header", "string", description));
      return this;
    }

    /** Lets the caller say how long to wait. See {@link Call#patience}. */
    public Builder waits() {
      return on(Lane.WAITING)
          .query("wait", "integer", "Seconds to wait, up to " + Call.LONGEST_WAIT_SECONDS)
          .header("Prefer", "wait=SECONDS, in place of the parameter");
    }

    public Builder takes(Class<?> json) {
      takes = Body.of(json);
      return this;
    }

    /** A body of any size, which the handler reads as a stream. */
    public Builder takesText(String... mediaTypes) {
      takes = new Body(Optional.empty(), List.of(mediaTypes));
      return this;
    }

    public Builder gives(Class<?> json) {
      return gives(200, json);
    }

    public Builder gives(int status, Class<?> json) {
      replies.put(status, Body.of(json));
      return this;
    }

    public Builder givesText(String... mediaTypes) {
      replies.put(200, new Body(Optional.empty(), List.of(mediaTypes)));
      return this;
    }

    public Builder givesNothing() {
      replies.put(204, Body.NONE);
      return this;
    }

    public Builder givesHeaders(List<String> names) {
      replyHeaders = names;
      return this;
    }

    public Builder on(Lane chosen) {
      lane = chosen;
      return this;
    }

    /** For the flow of data, which the requests themselves record. */
    public Builder unaudited() {
      audited = false;
      return this;
    }

    /** For a route that is not audited. The shortcut must not block. */
    public Builder shortcut(Shortcut quicker) {
      shortcut = Optional.of(quicker);
      return this;
    }

    public Route handle(Handler handler) {
      return new Route(this, handler);
    }

    /** Answers with the function's value as JSON. */
    public Route answer(Function<Call, Object> value) {
      return handle(call -> Reply.json(value.apply(call)));
    }

    /** Answers 204 once the action is done. */
    public Route perform(Consumer<Call> action) {
      return givesNothing()
          .handle(
              call -> {
                action.accept(call);
                return Reply.NONE;
              });
    }
  }

  final String method;
  final String path;
  final String operation;
  final Access access;
  final String summary;
  final List<Parameter> parameters;
  final Map<Integer, Body> replies;
  final List<String> replyHeaders;
  final Body takes;
  final Lane lane;
  final boolean audited;
  final Optional<Shortcut> shortcut;
  final Handler handler;
  final List<String> segments;

  private Route(Builder declared, Handler handler) {
    checkArgument(!declared.replies.isEmpty(), "%s declares no reply", declared.operation);
    this.method = declared.method;
    this.path = declared.path;
    this.operation = declared.operation;
    this.access = declared.access;
    this.summary = declared.summary;
    this.parameters = declared.parameters;
    this.replies = declared.replies;
    this.replyHeaders = declared.replyHeaders;
    this.takes = declared.takes;
    this.lane = declared.lane;
    this.audited = declared.audited;
    this.shortcut = declared.shortcut;
    this.handler = handler;
    this.segments = Splitter.on('/').omitEmptyStrings().splitToList(path);
  }

  /** {@code call} is a method and a path, as in {@code GET /v1/stores/{store}/rows}. */
  public static Builder of(String call, String operation, Access access, String summary) {
    return new Builder(call, operation, access, summary);
  }

  /** The path variables, if the path is this route's. */
  Optional<Map<String, String>> match(List<String> given) {
    if (given.size() != segments.size()) {
      return Optional.empty();
    }
    Map<String, String> variables = new LinkedHashMap<>();
    for (int i = 0; i < given.size(); i++) {
      String segment = segments.get(i);
      if (segment.startsWith("{")) {
        variables.put(segment.substring(1, segment.length() - 1), given.get(i));
      } else if (!segment.equals(given.get(i))) {
        return Optional.empty();
      }
    }
    return Optional.of(variables);
  }
}
