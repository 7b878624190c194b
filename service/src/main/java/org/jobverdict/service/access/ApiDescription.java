package org.jobverdict.service.access;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import java.util.stream.Collectors;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.MediaType;

/** What the OpenAPI document says of all routes: how to sign in, who may call, how they fail. */
@Configuration(proxyBeanMethods = false)
class ApiDescription {
  ApiDescription() {
    SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class);
  }

  @Bean
  OpenAPI openApi() {
    Schema<?> problem = new ObjectSchema().addProperty("status", new IntegerSchema());
    for (String key : List.of("type", "title", "detail", "instance")) {
      problem.addProperty(key, new StringSchema());
    }
    ApiResponse failure =
        new ApiResponse()
            .description("A problem document; 429 and 503 come with Retry-After")
            .content(
                new Content()
                    .addMediaType(
                        MediaType.APPLICATION_PROBLEM_JSON_VALUE,
                        new io.swagger.v3.oas.models.media.MediaType().schema(problem)));
    return new OpenAPI()
        .info(
            new Info()
                .title("jobverdict")
                .version("1")
                .description("Which jobs wasted a cluster, why, and what to change."))
        .components(
            new Components()
                .addResponses("Problem", failure)
                .addSecuritySchemes("token", scheme("bearer"))
                .addSecuritySchemes("login", scheme("basic")))
        .addSecurityItem(new SecurityRequirement().addList("token"))
        .addSecurityItem(new SecurityRequirement().addList("login"));
  }

  private static SecurityScheme scheme(String name) {
    return new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme(name);
  }

  @Bean
  OperationCustomizer rolesAndProblems() {
    return (operation, route) -> {
      String roles =
          RouteAccess.roles(route).stream().map(Role::word).collect(Collectors.joining(", "));
      String description = requireNonNullElse(operation.getDescription(), "");
      operation.getResponses().addApiResponse("default", new ApiResponse().$ref("Problem"));
      return operation.description((description + "\n\nRoles: " + roles + ".").strip());
    };
  }
}
