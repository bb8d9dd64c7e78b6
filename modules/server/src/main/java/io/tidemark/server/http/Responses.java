package io.tidemark.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tidemark.client.api.ProblemDocument;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.error.Problem;
import io.tidemark.model.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.http.javadsl.model.ContentType;
import org.apache.pekko.http.javadsl.model.ContentTypes;
import org.apache.pekko.http.javadsl.model.HttpEntities;
import org.apache.pekko.http.javadsl.model.HttpHeader;
import org.apache.pekko.http.javadsl.model.HttpResponse;
import org.apache.pekko.http.javadsl.model.StatusCodes;
import org.apache.pekko.http.javadsl.model.headers.RawHeader;
import org.apache.pekko.stream.Materializer;
import org.apache.pekko.util.ByteString;

/** Turns replies and problems into HTTP responses. */
final class Responses {
  private static final List<HttpHeader> ALWAYS =
      List.of(
          RawHeader.create("Cache-Control", "no-store"),
          RawHeader.create("X-Content-Type-Options", "nosniff"));
  private static final Map<String, ContentType> PARSED = new ConcurrentHashMap<>();

  private Responses() {}

  static CompletionStage<HttpResponse> of(Reply reply, Lanes lanes, Materializer materializer) {
    if (reply instanceof Reply.Later later) {
      return later.reply().thenCompose(next -> of(next, lanes, materializer));
    } else if (reply instanceof Reply.Streamed streamed) {
      return ResponseStream.start(streamed, type(streamed.mediaType()), lanes, materializer)
          .thenApply(entity -> head(200, streamed.headers()).withEntity(entity));
    }
    return CompletableFuture.completedFuture(whole((Reply.Whole) reply));
  }

  static HttpResponse of(Problem problem) {
    Map<String, String> headers = Map.of();
    if (problem.code().retriable()) {
      headers = Map.of("Retry-After", "1");
    } else if (problem.code() == ErrorCode.UNAUTHORIZED) {
      headers = Map.of("WWW-Authenticate", "Basic realm=\"Tidemark\", Bearer realm=\"Tidemark\"");
    }
    return whole(problem(problem.code().httpStatus(), headers, problem));
  }

  static Reply.Whole problem(int status, Map<String, String> headers, Problem problem) {
    ProblemDocument document =
        new ProblemDocument(
            "about:blank",
            StatusCodes.get(status).reason(),
            status,
            problem.cause(),
            problem.code(),
            problem.remedy());
    return new Reply.Whole(
        status, headers, ProblemDocument.MEDIA_TYPE, Json.write(document).getBytes(UTF_8));
  }

  private static HttpResponse whole(Reply.Whole reply) {
    HttpResponse head = head(reply.status(), reply.headers());
    return reply.body().length == 0
        ? head
        : head.withEntity(
            HttpEntities.create(type(reply.mediaType()), ByteString.fromArrayUnsafe(reply.body())));
  }

  private static HttpResponse head(int status, Map<String, String> headers) {
    List<HttpHeader> all = new ArrayList<>(ALWAYS);
    headers.forEach((name, value) -> all.add(RawHeader.create(name, value)));
    return HttpResponse.create().withStatus(status).withHeaders(all);
  }

  private static ContentType type(String mediaType) {
    return PARSED.computeIfAbsent(mediaType, ContentTypes::parse);
  }
}
