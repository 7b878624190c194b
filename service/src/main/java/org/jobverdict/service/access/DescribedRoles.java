package org.jobverdict.service.access;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.models.Operation;
import java.util.stream.Collectors;
import org.springdoc.core.customizers.OperationCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.stereotype.Component;
import org.springframework.web.method.HandlerMethod;

/** Says in the OpenAPI document who may call each route. */
@Component
class DescribedRoles implements OperationCustomizer {
  DescribedRoles() {
    SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class);
  }

  @Override
  public Operation customize(Operation operation, HandlerMethod route) {
    if (operation.getSecurity() != null && operation.getSecurity().isEmpty()) {
      return operation;
    }
    String roles =
        RouteAccess.roles(route).stream().map(Role::word).collect(Collectors.joining(", "));
    String description = requireNonNullElse(operation.getDescription(), "");
    return operation.description((description + "\n\nRoles: " + roles + ".").strip());
  }
}
