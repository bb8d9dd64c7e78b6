package io.tidemark.server.http;

import static io.tidemark.server.http.ServedNode.CLIENT;
import static io.tidemark.server.http.ServedNode.DATABASE;
import static io.tidemark.server.http.ServedNode.NODE;
import static io.tidemark.server.http.ServedNode.call;
import static io.tidemark.server.http.ServedNode.callAs;
import static io.tidemark.server.http.ServedNode.problem;
import static io.tidemark.server.http.ServedNode.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tidemark.client.api.Calls;
import io.tidemark.client.api.Replies;
import io.tidemark.client.json.RecordJson;
import io.tidemark.model.definition.FeedName;
import io.tidemark.model.error.ErrorCode;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class AccessTest {
  @BeforeAll
  static void apply() {
    ServedNode.pushSource("mine");
    ServedNode.pushSource("theirs");
  }

  @Test
  void tokenWorksAsBearerOrAsBasicPassword() {
    String basic = Base64.getEncoder().encodeToString(("any:" + NODE.token()).getBytes(UTF_8));
    assertThat(status("Basic " + basic, "GET /v1/status", "")).isEqualTo(200);
    assertThat(status("bearer " + NODE.token(), "GET /v1/status", "")).isEqualTo(200);
    for (String wrong : List.of("", "Bearer", "Bearer tdm_0", "Basic ???", NODE.token())) {
      HttpResponse<String> refused = callAs(wrong, "GET /v1/status", "");
      assertThat(problem(refused).code()).isEqualTo(ErrorCode.UNAUTHORIZED);
      assertThat(refused.headers().firstValue("WWW-Authenticate").orElseThrow()).contains("Basic");
    }
  }

  @Test
  void pushTokenPushesToItsSourceAlone() {
    String shop = bearer("shop", "push:mine");
    assertThat(status(shop, "POST /v1/sources/mine/records", rows(2))).isEqualTo(200);
    assertThat(status(shop, "GET /v1/sources/mine/downstream", "")).isEqualTo(200);
    assertThat(status(shop, "POST /v1/sources/theirs/records", rows(20_000))).isEqualTo(403);
    assertThat(status(shop, "GET /v1/stores/mine/rows", "")).isEqualTo(403);
    assertThat(ServedNode.sum("theirs")).isEqualTo("0");
  }

  @Test
  void subscribeTokenReachesNeitherOtherFeedsNorStores() {
    String reader = bearer("billing", "subscribe:mine");
    assertThat(status(reader, "PUT /v1/sources/mine/subscribers/billing", "")).isEqualTo(200);
    assertThat(status(reader, "PUT /v1/sources/theirs/subscribers/billing", "")).isEqualTo(403);
    assertThat(status(reader, "PUT /v1/stores/mine/subscribers/billing", "")).isEqualTo(403);
    String store = " /v1/sources/mine/subscribers/mine";
    assertThat(status(reader, "POST" + store + "/repeat", "{\"from\": 1}")).isEqualTo(403);
    assertThat(status(reader, "POST" + store + "/confirm/1/1", "")).isBetween(400, 499);
    assertThat(status(reader, "DELETE" + store, "")).isBetween(400, 499);
  }

  @Test
  void tokenIsStoredOnlyAsAHashAndStopsWhenRevoked() {
    String token = CLIENT.createToken("brief", List.of("read")).token();
    assertThat(status("Bearer " + token, "GET /v1/status", "")).isEqualTo(200);
    assertThat(DATABASE.rows("SELECT t::text FROM tidemark.token t WHERE name = 'brief'"))
        .singleElement()
        .asString()
        .doesNotContain(token.substring(4));

    CLIENT.revokeToken("brief");
    assertThat(status("Bearer " + token, "GET /v1/status", "")).isEqualTo(401);
  }

  @Test
  void tokenNeedsAFreeNameAndKnownScopes() {
    assertThatThrownBy(() -> bearer("odd", "write")).hasMessageContaining("push:SOURCE");
    assertThatThrownBy(() -> bearer("admin", "read")).hasMessageContaining("cannot be named");
    assertThat(bearer("twice", "read")).startsWith("Bearer tdm_");
    assertThatThrownBy(() -> bearer("twice", "admin")).hasMessageContaining("already");
  }

  @Test
  void pageOfAnotherSiteChangesNothing() {
    String resume = "POST /v1/sources/mine/resume";
    assertThat(call(resume, "", "Origin", "https://example.com").statusCode()).isEqualTo(403);
    assertThat(call(resume, "", "Origin", "null").statusCode()).isEqualTo(403);
    assertThat(call(resume, "", "Sec-Fetch-Site", "same-site").statusCode()).isEqualTo(403);
    assertThat(call(resume, "", "Origin", NODE.url()).statusCode()).isEqualTo(204);
    assertThat(call(resume, "", "Sec-Fetch-Site", "same-origin").statusCode()).isEqualTo(204);
  }

  @Test
  void auditNamesWhoDidWhatAndHoldsNoConfigurationText() {
    String operator = bearer("operator", "admin");
    String text = "connections: {erp: {url: 'jdbc:postgresql:erp', password: hunter2}}";
    String apply = RecordJson.write(new Calls.Apply(text, "/etc/a.yaml", false, List.of()));
    assertThat(status(operator, "POST /v1/definitions", apply)).isEqualTo(400);
    assertThat(status(operator, "POST /v1/stores/mine/resume", "")).isEqualTo(204);
    assertThat(status(operator, "POST /v1/sources/mine/records", rows(1))).isEqualTo(200);

    List<Replies.AuditEntry> entries = CLIENT.audit(Long.MAX_VALUE, 2);
    assertThat(entries)
        .map(one -> String.join(" ", one.token(), one.address(), one.path(), one.outcome()))
        .containsExactly(
            "operator 127.0.0.1 /v1/stores/mine/resume accepted",
            "operator 127.0.0.1 /v1/definitions INVALID");
    assertThat(entries.get(1).detail()).contains("/etc/a.yaml").doesNotContain("hunter2");
  }

  @Test
  void auditForgetsOldEntries() {
    DATABASE.execute(
        """
        INSERT INTO tidemark.audit (at, token, address, method, path, detail)
        VALUES (now() - interval '91 days', 'old', '', '', '', '');
        SELECT setval('tidemark.audit_id_seq', 999999)""");
    CLIENT.feed(FeedName.source("mine")).resume(List.of());
    assertThat(DATABASE.rows("SELECT token FROM tidemark.audit"))
        .contains("admin")
        .doesNotContain("old");
  }

  private static String bearer(String name, String scope) {
    return "Bearer " + CLIENT.createToken(name, List.of(scope)).token();
  }

  private static int status(String authorization, String call, String body) {
    return callAs(authorization, call, body).statusCode();
  }
}
