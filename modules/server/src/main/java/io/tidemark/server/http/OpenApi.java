package io.tidemark.server.http;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.CustomDefinitionProviderV2;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import io.tidemark.client.api.Calls;
import io.tidemark.client.api.ProblemDocument;
import io.tidemark.model.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The OpenAPI 3.1 document of a table of routes. */
final class OpenApi {
  // A caller may leave these out.
  private static final Set<Class<?>> DEFAULTED = Set.of(Optional.class, List.class, boolean.class);

  private final SchemaBuilder schemas = generator().buildMultipleSchemaDefinitions();

  private OpenApi() {}

  static ObjectNode describe(List<Route> routes) {
    OpenApi api = new OpenApi();
    ObjectNode document = Json.MAPPER.createObjectNode().put("openapi", "3.1.0");
    document.putObject("info").put("title", "Tidemark").put("version", "1");
    ArrayNode security = document.putArray("security");
    ObjectNode paths = document.putObject("paths");
    for (Route route : routes) {
      api.operation(
          route,
          paths.withObjectProperty(route.path).putObject(route.method.toLowerCase(Locale.ROOT)));
    }
    ObjectNode components = document.putObject("components");
    for (String scheme : List.of("bearer", "basic")) {
      security.addObject().putArray(scheme);
      components
          .withObjectProperty("securitySchemes")
          .putObject(scheme)
          .put("type", "http")
          .put("scheme", scheme);
    }
    components.set("schemas", api.schemas.collectDefinitions("components/schemas"));
    return document;
  }

  private void operation(Route route, ObjectNode operation) {
    operation.put("operationId", route.operation).put("summary", route.summary);
    Map<String, String> variables = route.match(route.segments).orElseThrow();
    List<String> scopes = route.access.scopes(variables);
    if (route.access == Access.OPEN) {
      operation.putArray("security");
    } else if (!scopes.isEmpty()) {
      operation.put("description", "Needs the scope " + String.join(" or ", scopes) + ".");
    }
    ArrayNode parameters = operation.putArray("parameters");
    for (String name : variables.keySet()) {
      ObjectNode parameter = parameters.addObject().put("name", name).put("in", "path");
      parameter.put("required", true).putObject("schema").put("type", "string");
    }
    for (Route.Parameter declared : route.parameters) {
      ObjectNode parameter = parameters.addObject().put("name", declared.name());
      parameter.put("in", declared.in()).put("description", declared.description());
      ObjectNode schema = parameter.putObject("schema").put("type", declared.type());
      if (declared.type().equals("array")) {
        schema.putObject("items").put("type", "string");
      }
    }
    if (!route.takes.mediaTypes().isEmpty()) {
      content(route.takes, operation.putObject("requestBody"));
    }
    ObjectNode responses = operation.putObject("responses");
    route.replies.forEach(
        (status, body) -> {
          ObjectNode response = responses.putObject(status.toString());
          response.put("description", meaning(status));
          content(body, response);
          for (String name : status == 204 ? List.<String>of() : route.replyHeaders) {
            ObjectNode header = response.withObjectProperty("headers").putObject(name);
            header.putObject("schema").put("type", "string");
          }
        });
    content(
        new Route.Body(Optional.of(ProblemDocument.class), List.of(ProblemDocument.MEDIA_TYPE)),
        responses.putObject("default").put("description", "A problem, as in RFC 9457"));
  }

  private static String meaning(int status) {
    return switch (status) {
      case 202 -> "Under way: follow the Location";
      case 204 -> "Done, with nothing to give";
      default -> "Done";
    };
  }

  private void content(Route.Body body, ObjectNode owner) {
    for (String mediaType : body.mediaTypes()) {
      ObjectNode media = owner.withObjectProperty("content").putObject(mediaType);
      body.json().ifPresent(type -> media.set("schema", schemas.createSchemaReference(type)));
    }
  }

  private static SchemaGenerator generator() {
    SchemaGeneratorConfigBuilder config =
        new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
            .with(
                Option.FLATTENED_ENUMS_FROM_TOSTRING,
                Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES,
                Option.EXTRA_OPEN_API_FORMAT_VALUES,
                Option.DEFINITIONS_FOR_ALL_OBJECTS,
                Option.DEFINITION_FOR_MAIN_SCHEMA,
                Option.INLINE_NULLABLE_SCHEMAS,
                Option.PLAIN_DEFINITION_KEYS)
            .without(Option.SCHEMA_VERSION_INDICATOR);
    config
        .forFields()
        .withRequiredCheck(
            field ->
                field.getDeclaringType().getErasedType().getEnclosingClass() != Calls.class
                    || !DEFAULTED.contains(field.getRawMember().getType()));
    config.forTypesInGeneral().withCustomDefinitionProvider(new OnlyRecordsAreNamed());
    return new SchemaGenerator(config.build());
  }

  /** Other types would get names such as "State-2", which generated clients inherit. */
  private static final class OnlyRecordsAreNamed implements CustomDefinitionProviderV2 {
    @Override
    public @Nullable CustomDefinition provideCustomSchemaDefinition(
        ResolvedType type, SchemaGenerationContext context) {
      Class<?> plain = type.getErasedType();
      return plain.isEnum() || plain == Map.class || plain == Optional.class
          ? new CustomDefinition(context.createStandardDefinition(type, this), true)
          : null;
    }
  }
}
