package io.tidemark.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.ProblemDocument;
import io.tidemark.model.error.ErrorCode;
import io.tidemark.model.json.Json;
import io.tidemark.model.report.LoadReport;
import io.tidemark.model.report.PushReport;
import io.tidemark.model.report.RowQuery;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the client meets a node that is in trouble, played by a server that follows a script. */
class TidemarkClientTest {
  private record Answer(int status, Object body) {}

  private static final Answer CUT = new Answer(0, "");
  private static final UUID ID = UUID.randomUUID();

  private final Deque<Answer> script = new ArrayDeque<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private TidemarkClient client;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          String key = exchange.getRequestHeaders().getFirst("Idempotency-Key");
          calls.add(exchange.getRequestMethod() + (key == null ? "" : " " + key + " " + sent));
          Answer answer = script.remove();
          if (answer.status() > 0) {
            byte[] body = Json.write(answer.body()).getBytes(UTF_8);
            exchange.getResponseHeaders().add("Content-Type", ProblemDocument.MEDIA_TYPE);
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
          }
          exchange.close();
        });
    server.start();
    client =
        new TidemarkClient(Endpoint.of("http://127.0.0.1:" + server.getAddress().getPort(), "t"));
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void loadIsFollowedThroughBusyAndAbsentSpellsAndStartedOnce() {
    script.addAll(
        List.of(
            problem(ErrorCode.BUSY),
            new Answer(202, load(LoadReport.State.EXTRACTING)),
            problem(ErrorCode.UNAVAILABLE),
            new Answer(200, load(LoadReport.State.DONE))));

    assertThat(client.source("s").load(Calls.Load.AUTO).state()).isEqualTo(LoadReport.State.DONE);
    assertThat(calls).containsExactly("POST", "POST", "GET", "GET");
  }

  @Test
  void pushWhoseReplyIsLostIsSentAgainUnderItsKey(@TempDir Path folder) throws IOException {
    script.addAll(List.of(CUT, new Answer(200, new PushReport("s", 1, "push", 1, true))));

    Path file = Files.writeString(folder.resolve("a.csv"), "rows");
    assertThat(client.source("s").push(file, "k").repeated()).isTrue();
    assertThat(calls).containsExactly("POST k rows", "POST k rows");
  }

  @Test
  void changeWhoseReplyIsLostIsNotSentAgain() {
    script.addAll(List.of(CUT, CUT));

    assertThatThrownBy(() -> client.store("s").rollback(1)).hasMessageContaining("failed");
    assertThat(calls).containsExactly("POST");
  }

  @Test
  void rowsThatBreakOffAreNotTakenForAll() {
    server.createContext(
        "/v1/stores/cut/rows",
        exchange -> {
          exchange.sendResponseHeaders(200, 100);
          exchange.getResponseBody().write("id\n1\n".getBytes(UTF_8));
          exchange.getResponseBody().flush();
          throw new IOException("ends the connection");
        });
    StoreClient.Rows all =
        new StoreClient.Rows(false, List.of(), 0, Optional.empty(), RowQuery.Format.CSV, false);

    assertThatThrownBy(() -> client.store("cut").show(all, InputStream::readAllBytes))
        .hasMessageContaining("failed");
  }

  private static LoadReport load(LoadReport.State state) {
    return new LoadReport(ID, "s", state, 0, List.of(), List.of(), Optional.empty());
  }

  private static Answer problem(ErrorCode code) {
    int status = code.httpStatus();
    return new Answer(status, new ProblemDocument("about:blank", "", status, "Wait.", code, ""));
  }
}
