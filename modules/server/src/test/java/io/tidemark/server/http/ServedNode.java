package io.tidemark.server.http;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tidemark.client.Endpoint;
import io.tidemark.client.TidemarkClient;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.ProblemDocument;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.json.Json;
import io.tidemark.server.node.Node;
import io.tidemark.server.node.NodeSettings;
import io.tidemark.testing.TestDatabase;
import io.tidemark.testing.TestPostgres;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** One real node for this package's tests, which use names of their own on it. */
final class ServedNode {
  static final TestDatabase DATABASE = TestPostgres.shared().newDatabase();
  static final Node NODE = start(DATABASE, Optional.empty());
  static final TidemarkClient CLIENT = new TidemarkClient(Endpoint.of(NODE.url(), NODE.token()));
  static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private ServedNode() {}

  static Node start(TestDatabase database, Optional<TlsFiles> tls) {
    return Node.start(
        new NodeSettings(
            Optional.of(database.url()),
            Path.of("target"),
            "127.0.0.1:0",
            Optional.empty(),
            true,
            tls,
            Optional.empty()));
  }

  /** Applies an additive push source, and a store of the same name that sums it. */
  static void pushSource(String name) {
    apply(
        """
        sources:
          @: {push: true, key: [id], figures: [amount], images: [additive],
              fields: {id: integer, note: text, amount: integer}}
        stores:
          @: {rule: sum, from: {source: @}}
        """
            .replace("@", name));
  }

  static void apply(String text) {
    String file = Path.of("tidemark.yaml").toAbsolutePath().toString();
    CLIENT.apply(new Calls.Apply(text, file, false, List.of()));
  }

  /** A body for {@link #pushSource}, whose amounts add up to {@code count}. */
  static String rows(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(id -> "A," + id + ",a note on row " + id + ",1\n")
        .collect(joining("", "recordmode,id,note,amount\n", ""));
  }

  static String sum(String store) {
    CLIENT.feed(FeedName.source(store)).awaitDownstream();
    return DATABASE.rows("SELECT coalesce(sum(amount), 0) FROM ods." + store).get(0);
  }

  static HttpResponse<String> call(String call, String body, String... headers) {
    return callAs("Bearer " + NODE.token(), call, body, headers);
  }

  static HttpResponse<String> callAs(
      String authorization, String call, String body, String... headers) {
    return send(authorization, call, body, headers).join();
  }

  /** {@code call} is a method and a path. */
  static CompletableFuture<HttpResponse<String>> send(
      String authorization, String call, String body, String... headers) {
    int space = call.indexOf(' ');
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(NODE.url() + call.substring(space + 1)))
            .timeout(Duration.ofSeconds(60))
            .method(call.substring(0, space), HttpRequest.BodyPublishers.ofString(body));
    if (!authorization.isEmpty()) {
      request.header("Authorization", authorization);
    }
    if (headers.length > 0) {
      request.headers(headers);
    }
    return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  static ProblemDocument problem(HttpResponse<String> response) {
    assertThat(response.headers().firstValue("Content-Type")).contains(ProblemDocument.MEDIA_TYPE);
    ProblemDocument problem = Json.read(response.body(), ProblemDocument.class);
    assertThat(problem.status()).isEqualTo(response.statusCode());
    return problem;
  }
}
