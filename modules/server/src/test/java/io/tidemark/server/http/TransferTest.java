package io.tidemark.server.http;

import static io.tidemark.server.http.ServedNode.CLIENT;
import static io.tidemark.server.http.ServedNode.DATABASE;
import static io.tidemark.server.http.ServedNode.NODE;
import static io.tidemark.server.http.ServedNode.call;
import static io.tidemark.server.http.ServedNode.problem;
import static io.tidemark.server.http.ServedNode.pushSource;
import static io.tidemark.server.http.ServedNode.rows;
import static io.tidemark.server.http.ServedNode.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.client.StoreClient;
import io.tidemark.client.SubscriberClient;
import io.tidemark.client.api.Verification;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.TidemarkException;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.Handout;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.RequestReport;
import io.tidemark.model.report.RowQuery;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Data on its way in and out. */
class TransferTest {
  private static final StoreClient.Rows ALL_ROWS =
      new StoreClient.Rows(false, List.of(), 0, Optional.empty(), RowQuery.Format.CSV, false);

  @Test
  void pushAndExportBeyondTheUsualBodyLimitArriveWhole(@TempDir Path folder) throws IOException {
    pushSource("large");
    Path file = Files.writeString(folder.resolve("large.csv"), rows(300_000));
    assertThat(Files.size(file)).isGreaterThan(8 << 20);
    CLIENT.source("large").push(file, "once");
    assertThat(CLIENT.source("large").push(file, "once").repeated()).isTrue();
    assertThat(sum("large")).isEqualTo("300000");

    // Readers that leave early must give their places back.
    for (int i = 0; i <= Lane.EXPORT.threads; i++) {
      CLIENT.store("large").show(ALL_ROWS, InputStream::read);
    }
    String csv = CLIENT.store("large").show(ALL_ROWS, in -> new String(in.readAllBytes(), UTF_8));
    assertThat(csv.lines().count()).isEqualTo(300_001);
  }

  @Test
  void exportThatFailsMidwayIsNotTakenForTheWhole() {
    pushSource("cut");
    String wide = rows(2000).replace("a note", "x".repeat(10_000));
    CLIENT
        .source("cut")
        .push(new ByteArrayInputStream(wide.getBytes(UTF_8)), "wide", Optional.empty());
    assertThat(sum("cut")).isEqualTo("2000");
    StoreClient.BodyReader<Long> interrupted =
        in -> {
          assertThat(
                  DATABASE.rows(
                      """
                      SELECT pg_terminate_backend(pid) FROM pg_stat_activity
                      WHERE datname = current_database() AND state = 'active' AND query LIKE 'COPY%cut%'"""))
              .containsExactly("t");
          return in.transferTo(OutputStream.nullOutputStream());
        };
    assertThatThrownBy(() -> CLIENT.store("cut").show(ALL_ROWS, interrupted))
        .isInstanceOf(TidemarkException.class);
  }

  @Test
  void smallPushesOfManyClientsCountOnceEach() {
    pushSource("many");
    String bearer = "Bearer " + CLIENT.createToken("many", List.of("push:many")).token();
    List<CompletableFuture<HttpResponse<String>>> pushes =
        IntStream.range(0, 100)
            .mapToObj(
                n ->
                    ServedNode.send(
                        bearer,
                        "POST /v1/sources/many/records",
                        rows(1),
                        "Idempotency-Key",
                        "k" + n % 50))
            .toList();
    assertThat(pushes).allMatch(push -> push.join().statusCode() == 200);
    assertThat(sum("many")).isEqualTo("50");
  }

  @Test
  void senderOfALargeBadPushHearsWhy() {
    pushSource("bad");
    byte[] body = rows(200_000).replace("A,3,", "A,three,").getBytes(UTF_8);
    assertThatThrownBy(
            () ->
                CLIENT
                    .source("bad")
                    .push(new ByteArrayInputStream(body), "a.csv", Optional.empty()))
        .hasMessageContaining("a.csv:4");
    assertThatThrownBy(
            () ->
                CLIENT
                    .source("bat")
                    .push(new ByteArrayInputStream(body), "a.csv", Optional.empty()))
        .hasMessageContaining("no source \"bat\"");
    assertThat(sum("bad")).isEqualTo("0");
  }

  @Test
  void pushThatBreaksOffAtALineEndIsNotTaken() throws IOException {
    pushSource("torn");
    for (String body : List.of(rows(2), rows(5000))) {
      for (String framing :
          List.of(
              "Content-Length: " + (body.length() + 9) + "\r\n\r\n" + body,
              "Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n".formatted(body.length(), body))) {
        try (Socket socket = beginPush("torn", framing)) {
          socket.shutdownOutput();
          assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
              .doesNotContain("200 OK");
        } catch (SocketException reset) {
          assertThat(reset).hasMessageContaining("reset");
        }
      }
    }
    assertThat(call("POST /v1/sources/torn/records", rows(1)).statusCode()).isEqualTo(200);
    assertThat(sum("torn")).isEqualTo("1");
  }

  @Test
  void uploadsBeyondTheCapAreRefusedWhileOtherCallsGoOn(@TempDir Path folder) throws IOException {
    pushSource("crowd");
    List<Socket> stalled = new ArrayList<>();
    try {
      for (int i = 0; i < Lane.UPLOAD.threads + Lane.UPLOAD.queue; i++) {
        stalled.add(beginPush("crowd", "Content-Length: 1000000\r\n\r\nrecordmode,"));
      }
      assertThat(call("POST /v1/sources/crowd/records", rows(3)).statusCode()).isEqualTo(200);
      assertThat(call("GET /health/ready", "").statusCode()).isEqualTo(200);
      HttpResponse<String> refused = call("POST /v1/sources/crowd/records", rows(5000));
      assertThat(problem(refused).status()).isEqualTo(429);
      assertThat(refused.headers().firstValue("Retry-After")).isPresent();
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
    // Senders that went away must give their places back.
    CLIENT
        .source("crowd")
        .push(Files.writeString(folder.resolve("after.csv"), rows(5000)), "after");
    assertThat(sum("crowd")).isEqualTo("5003");
  }

  @Test
  void subscriberGetsEachPackageUntilItConfirms() {
    pushSource("fed");
    SubscriberClient subscriber = CLIENT.subscriber(FeedName.source("fed"), "billing");
    subscriber.subscribe(false);
    List<String> lines = new ArrayList<>();
    SubscriberClient.PackageReader reader =
        (handout, in) -> lines.addAll(new String(in.readAllBytes(), UTF_8).lines().toList());
    Duration second = Duration.ofSeconds(1);
    assertThat(subscriber.fetch(Duration.ZERO, second, reader)).isEmpty();

    CompletableFuture<Optional<Handout>> waiting =
        CompletableFuture.supplyAsync(
            () -> subscriber.fetch(Duration.ofSeconds(20), second, reader));
    call("POST /v1/sources/fed/records", rows(1));
    Handout handout = waiting.join().orElseThrow();
    assertThat(handout).isEqualTo(new Handout(1, 1, 1, "push", false, Optional.empty()));
    assertThat(subscriber.fetch(Duration.ofSeconds(20), second, reader)).contains(handout);
    assertThat(lines).hasSize(2).allMatch(line -> line.startsWith("{\"recordmode\":\"A\""));

    assertThat(subscriber.confirm(handout).position()).isEqualTo(1);
    assertThat(subscriber.repeat(1).lagRequests()).isEqualTo(1);
    subscriber.unsubscribe();
    assertThatThrownBy(subscriber::status).isInstanceOf(TidemarkException.class);
  }

  @Test
  void longWorkAnswers202WithSomethingToFollow() throws SQLException {
    DATABASE.execute("CREATE TABLE slow (id int PRIMARY KEY); INSERT INTO slow VALUES (1), (2)");
    ServedNode.apply(
        """
        connections: {own: {url: "%s"}}
        sources: {slow: {connection: own, table: public.slow}}
        stores: {slow: {from: {source: slow}}}"""
            .formatted(DATABASE.url()));
    HttpResponse<String> started;
    try (Connection lock = DATABASE.begin("LOCK public.slow")) {
      started = call("POST /v1/sources/slow/loads", "", "Prefer", "wait=1");
      lock.rollback();
    }
    assertThat(Json.read(follow(started), LoadReport.class).requests())
        .map(RequestReport::rows)
        .containsExactly(2L);
    assertThat(call("POST /v1/sources/slow/loads", "", "Prefer", "wait=30").statusCode())
        .isEqualTo(200);

    try (Connection lock =
        DATABASE.begin("LOCK public.slow; DELETE FROM public.slow WHERE id = 2")) {
      started = call("POST /v1/stores/slow/verifications", "");
      lock.commit();
    }
    assertThat(Json.read(follow(started), Verification.class).report().orElseThrow().store())
        .isEqualTo("slow");
  }

  @Test
  void wrongCallsGetProblemsThatSayWhy() {
    pushSource("asked");
    assertThat(problem(call("GET /v1/stores/askd/rows", "")).remedy()).contains("\"asked\"");
    assertThat(problem(call("GET /v1/stores/asked/rows?limt=1", "")).remedy())
        .contains("\"limit\"");
    assertThat(problem(call("GET /v1/stores/asked/rows?limit=-1", "")).status()).isEqualTo(400);
    assertThat(problem(call("GET /v1/stores/asked/rows?select=id", "")).status()).isEqualTo(400);
    assertThat(problem(call("GET /v1/stores/asked/rows?select=id=x", "")).status())
        .isBetween(400, 422);
    assertThat(problem(call("POST /v1/stores/asked/rollback", "{")).status()).isEqualTo(400);
    assertThat(problem(call("POST /v1/stores/asked/errors/discard", "")).detail())
        .contains("which rows");
    assertThat(problem(call("POST /v1/definitions", " ".repeat(9 << 20))).status()).isEqualTo(413);
    assertThat(problem(call("GET /v2/status", "")).status()).isEqualTo(404);
    assertThat(call("PUT /v1/status", "").headers().firstValue("Allow")).contains("GET");
  }

  @Test
  void metricsShowRowsAndLag() {
    pushSource("metered");
    CLIENT.feed(FeedName.store("metered")).pause();
    call("POST /v1/sources/metered/records", rows(7));
    assertThat(call("GET /metrics", "").body().lines())
        .contains(
            "tidemark_rows_total{kind=\"source\",name=\"metered\"} 7.0",
            "tidemark_paused{kind=\"store\",name=\"metered\"} 1.0",
            "tidemark_lag_rows{kind=\"source\",name=\"metered\",outside=\"false\",subscriber=\"metered\"} 7.0");
  }

  private static String follow(HttpResponse<String> started) {
    assertThat(started.statusCode()).as(started.body()).isEqualTo(202);
    String path = started.headers().firstValue("Location").orElseThrow();
    HttpResponse<String> over = call("GET " + path + "?wait=30", "");
    assertThat(over.statusCode()).as(over.body()).isEqualTo(200);
    return over.body();
  }

  private static Socket beginPush(String source, String rest) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), URI.create(NODE.url()).getPort());
    socket.setSoTimeout(20_000);
    String head =
        "POST /v1/sources/%s/records HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n";
    socket.getOutputStream().write((head.formatted(source, NODE.token()) + rest).getBytes(UTF_8));
    return socket;
  }
}
