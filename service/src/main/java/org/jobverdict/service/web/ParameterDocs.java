package org.jobverdict.service.web;

import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.QueryParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Describes in OpenAPI the parameters and lists that a handler's signature does not show. */
@Component
class ParameterDocs implements OperationCustomizer {
  private final Properties descriptions;

  ParameterDocs() throws IOException {
    descriptions = PropertiesLoaderUtils.loadAllProperties("openapi/parameters.properties");
  }

  @Override
  public Operation customize(Operation operation, HandlerMethod handler) {
    Parameters parameters = handler.getMethodAnnotation(Parameters.class);
    if (parameters == null) {
      return operation;
    }
    List<String> names = List.of(String.join(" ", parameters.value()).split(" ", -1));
    for (String name : names) {
      String description = Objects.requireNonNull(descriptions.getProperty(name), name);
      operation.addParametersItem(
          new QueryParameter().name(name).description(description).schema(new StringSchema()));
    }
    if (names.contains("cursor")) {
      operation.getResponses().addApiResponse("200", list());
    }
    return operation;
  }

  private static ApiResponse list() {
    MediaType text = new MediaType().schema(new StringSchema());
    return new ApiResponse()
        .description(
            "One page as {\"items\": [...], \"next\": cursor or null}, or every item as a stream")
        .content(
            new Content()
                .addMediaType("application/json", new MediaType().schema(new ObjectSchema()))
                .addMediaType("application/x-ndjson", text)
                .addMediaType("text/csv", text));
  }
}
