package org.jobverdict.service.openapi;

import io.swagger.v3.core.util.Yaml31;
import io.swagger.v3.oas.models.OpenAPI;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.core.io.ClassPathResource;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Adds what is written by hand, and names the operations, so that every start gives one text. */
@Component
class WholeDocument implements OpenApiCustomizer {
  @Override
  public void customise(OpenAPI api) {
    OpenAPI common = common();
    api.info(common.getInfo()).servers(common.getServers()).security(common.getSecurity());
    api.getComponents()
        .responses(common.getComponents().getResponses())
        .securitySchemes(common.getComponents().getSecuritySchemes());
    common
        .getComponents()
        .getSchemas()
        .forEach(
            (name, schema) -> {
              if (api.getComponents().getSchemas().put(name, schema) != null) {
                throw new IllegalStateException(
                    "common.yaml and a record both have the schema " + name);
              }
            });
    api.getPaths()
        .forEach(
            (path, item) ->
                item.readOperationsMap()
                    .forEach((method, each) -> each.setOperationId(id(method.name(), path))));
  }

  /** A word stands in the singular for itself and its variable: /jobs/{id} is "Job". */
  static String id(String method, String path) {
    StringBuilder id = new StringBuilder(method.toLowerCase(Locale.ROOT));
    String words =
        path.replaceFirst("^/api/v1/", "/")
            .replaceAll("ies/\\{\\w+}", "y")
            .replaceAll("s/\\{\\w+}", "");
    for (String word : words.split("\\W+", -1)) {
      id.append(StringUtils.capitalize(word));
    }
    return id.toString();
  }

  private static OpenAPI common() {
    try (InputStream in =
        new ClassPathResource("/openapi/common.yaml", WholeDocument.class).getInputStream()) {
      return Yaml31.mapper().readValue(in, OpenAPI.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
