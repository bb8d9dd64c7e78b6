package io.tidemark.server.http;

import static io.tidemark.server.http.ServedNode.CLIENT;
import static io.tidemark.server.http.ServedNode.call;
import static io.tidemark.server.http.ServedNode.callAs;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import io.tidemark.model.json.Json;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Holds the served document to what the node really answers. */
class OpenApiTest {
  private static final JsonNode DOCUMENT = json(call("GET /openapi.json", ""));

  private static final JsonSchemaFactory SCHEMAS =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012);

  @Test
  void everyOperationIsRoutedAndAnswersAsDescribed() {
    operations()
        .forEach(
            (call, operation) -> {
              HttpResponse<String> response = call(filled(call), "");
              assertThat(response.body()).as(call).doesNotContain("/openapi.json lists all calls");
              assertThat(response.statusCode()).as(call).isLessThan(500).isNotEqualTo(405);
              conforms(call, operation, response);
            });
  }

  @Test
  void reportsOfARunningFlowFitTheirSchemas() {
    ServedNode.pushSource("described");
    Map<String, JsonNode> operations = operations();
    for (String call :
        List.of(
            "POST /v1/sources/{source}/records",
            "PUT /v1/sources/{source}/subscribers/{name}",
            "GET /v1/sources/{source}/requests",
            "GET /v1/sources/{source}/downstream",
            "GET /v1/definitions",
            "GET /v1/status")) {
      String body = call.startsWith("POST") ? ServedNode.rows(1) : "";
      HttpResponse<String> response = call(call.replaceAll("\\{\\w+}", "described"), body);
      assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
      conforms(call, operations.get(call), response);
    }
  }

  @Test
  void onlyHealthChecksAreOpenAndAReadTokenChangesNothing() {
    String reader = "Bearer " + CLIENT.createToken("documented", List.of("read")).token();
    operations()
        .forEach(
            (call, operation) -> {
              boolean open = call.startsWith("GET /health/");
              assertThat(operation.has("security")).as(call).isEqualTo(open);
              assertThat(callAs("", filled(call), "").statusCode())
                  .as(call)
                  .isEqualTo(open ? 200 : 401);
              if (!call.startsWith("GET")) {
                assertThat(callAs(reader, filled(call), "").statusCode()).as(call).isEqualTo(403);
              }
            });
  }

  @Test
  void namesAreUniqueAndReferencesResolve() {
    assertThat(DOCUMENT.findValuesAsText("operationId"))
        .doesNotHaveDuplicates()
        .hasSizeGreaterThan(40);
    assertThat(DOCUMENT.at("/components/schemas").fieldNames())
        .toIterable()
        .allMatch(name -> name.matches("[A-Za-z]+"));
    assertThat(DOCUMENT.findValuesAsText("$ref"))
        .isNotEmpty()
        .allSatisfy(name -> assertThat(DOCUMENT.at(name.substring(1)).isObject()).isTrue());
  }

  private static void conforms(String call, JsonNode operation, HttpResponse<String> response) {
    String status = response.statusCode() < 300 ? "" + response.statusCode() : "default";
    JsonNode described = operation.get("responses").get(status);
    assertThat(described).as(call + " " + status).isNotNull();
    if (response.statusCode() != 204) {
      String type =
          response.headers().firstValue("Content-Type").orElseThrow().replaceAll(";.*", "");
      JsonNode media = described.get("content").get(type);
      assertThat(media).as(call + " " + type).isNotNull();
      if (media.has("schema")) {
        ObjectNode schema = media.get("schema").deepCopy();
        schema.set("components", DOCUMENT.get("components"));
        assertThat(SCHEMAS.getSchema(schema).validate(json(response))).as(call).isEmpty();
      }
    }
  }

  private static Map<String, JsonNode> operations() {
    Map<String, JsonNode> all = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> path : DOCUMENT.get("paths").properties()) {
      for (Map.Entry<String, JsonNode> method : path.getValue().properties()) {
        all.put(method.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey(), method.getValue());
      }
    }
    return all;
  }

  private static String filled(String call) {
    return call.replaceAll("\\{\\w+}", "1");
  }

  private static JsonNode json(HttpResponse<String> response) {
    return Json.read(response.body(), JsonNode.class);
  }
}
