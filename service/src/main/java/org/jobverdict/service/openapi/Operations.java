package org.jobverdict.service.openapi;

import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.converter.ResolvedSchema;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Parameters;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Describes the parameters, answers and failures that a handler's signature does not show. */
@Component
class Operations implements GlobalOperationComponentsCustomizer {
  private final Properties descriptions;

  Operations() throws IOException {
    descriptions = PropertiesLoaderUtils.loadAllProperties("openapi/parameters.properties");
  }

  @Override
  public Operation customize(Operation operation, Components components, HandlerMethod handler) {
    Parameters parameters = handler.getMethodAnnotation(Parameters.class);
    List<String> names =
        parameters == null
            ? List.of()
            : List.of(String.join(" ", parameters.value()).split(" ", -1));
    for (String name : names) {
      String description = Objects.requireNonNull(descriptions.getProperty(name), name);
      operation.addParametersItem(
          new QueryParameter().name(name).description(description).schema(new StringSchema()));
    }
    Answers answers = handler.getMethodAnnotation(Answers.class);
    if (answers != null) {
      operation.getResponses().addApiResponse("200", answer(item(answers, components), names));
    }
    operation.getResponses().addApiResponse("default", new ApiResponse().$ref("Problem"));
    return operation;
  }

  /** springdoc calls the other one. */
  @Override
  public Operation customize(Operation operation, HandlerMethod handler) {
    return operation;
  }

  private static Schema<?> item(Answers answers, Components components) {
    if (!answers.schema().isEmpty()) {
      return new JsonSchema().$ref(answers.schema());
    }
    ResolvedSchema resolved =
        ModelConverters.getInstance(true)
            .resolveAsResolvedSchema(new AnnotatedType(answers.value()).resolveAsRef(true));
    resolved.referencedSchemas.forEach(components::addSchemas);
    return resolved.schema;
  }

  private static ApiResponse answer(Schema<?> item, List<String> parameters) {
    boolean list = parameters.contains("cursor");
    Content content =
        new Content()
            .addMediaType("application/json", new MediaType().schema(list ? page(item) : item));
    if (parameters.contains("format")) {
      content
          .addMediaType("application/x-ndjson", new MediaType().schema(item))
          .addMediaType("text/csv", new MediaType().schema(new StringSchema()));
    }
    return new ApiResponse()
        .description(list ? "One page, or a stream with a line for every item" : "OK")
        .content(content);
  }

  private static Schema<?> page(Schema<?> item) {
    return new ObjectSchema()
        .addProperty("items", new ArraySchema().items(item))
        .addProperty("next", RecordSchemas.orNull(new StringSchema()));
  }
}
