package org.jobverdict.service.web;

import static java.util.Objects.requireNonNullElse;

import io.r2dbc.spi.R2dbcException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.service.database.Outages;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeMismatchException;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.security.web.server.firewall.ServerExchangeRejectedException;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.server.MethodNotAllowedException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebInputException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;

/** Puts the failures of libraries into words for the caller, free of class names and SQL. */
final class Faults {
  /** PostgreSQL's states for text that it cannot hold. */
  private static final Set<String> BAD_TEXT = Set.of("22021", "22P05");

  private Faults() {}

  /** Null for a fault of the service itself. */
  static @Nullable Refusal explain(Throwable failure, ServerHttpRequest request) {
    Refusal refusal = cause(failure, Refusal.class);
    if (refusal != null) {
      return refusal;
    }
    if (Outages.isOutage(failure)) {
      return new Refusal(
          HttpStatus.SERVICE_UNAVAILABLE, "The database is not available; try again shortly.");
    }
    R2dbcException sql = cause(failure, R2dbcException.class);
    if (sql != null && BAD_TEXT.contains(String.valueOf(sql.getSqlState()))) {
      return Refusal.badRequest(
          "The request holds a character that cannot be stored, such as NUL.");
    }
    if (cause(failure, ServerExchangeRejectedException.class) != null) {
      return Refusal.badRequest(
          "The request has an unknown method, a control character, or a path with //, /./, /../,"
              + " a semicolon or a backslash.");
    }
    if (cause(failure, InvalidMediaTypeException.class) != null
        && !(failure instanceof ResponseStatusException)) {
      return Refusal.badRequest("The Accept or Content-Type header is not a media type.");
    }
    if (cause(failure, DataBufferLimitException.class) != null) {
      return Refusal.tooLarge("The body is larger than a JSON body may be (1 MiB by default).");
    }
    return failure instanceof ResponseStatusException known
            && known.getStatusCode().is4xxClientError()
        ? new Refusal(HttpStatus.valueOf(known.getStatusCode().value()), detail(known, request))
        : null;
  }

  private static String detail(ResponseStatusException failure, ServerHttpRequest request) {
    JacksonException json = cause(failure, JacksonException.class);
    if (json != null) {
      return detail(json);
    }
    if (failure instanceof ServerWebInputException input && input.getMethodParameter() != null) {
      return input.getCause() instanceof TypeMismatchException mismatch
          ? "\"%s\" is not a valid %s."
              .formatted(mismatch.getValue(), input.getMethodParameter().getParameterName())
          : input.getMethodParameter().hasParameterAnnotation(RequestBody.class)
              ? "This route needs a JSON body."
              : String.valueOf(input.getReason());
    }
    if (failure instanceof MethodNotAllowedException method) {
      return "This route takes %s, not %s."
          .formatted(
              method.getSupportedMethods().stream()
                  .map(HttpMethod::name)
                  .sorted()
                  .collect(Collectors.joining(" or ")),
              request.getMethod());
    }
    return switch (failure.getStatusCode().value()) {
      case 404 -> "There is no such route; /swagger-ui.html lists them all.";
      case 406 -> "This route cannot answer in a type that the Accept header allows.";
      case 415 -> "The Content-Type does not suit this route; JSON needs application/json.";
      default -> requireNonNullElse(failure.getReason(), "The request cannot be understood.");
    };
  }

  private static String detail(JacksonException json) {
    if (json instanceof UnrecognizedPropertyException unknown) {
      List<String> known =
          unknown.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList();
      return "The body has the unknown key \"%s\"; the keys are %s.%s"
          .formatted(
              unknown.getPropertyName(),
              String.join(", ", known),
              Spelling.suggestion(unknown.getPropertyName(), known));
    }
    if (json instanceof StreamConstraintsException) {
      return "The body is nested more than %d levels deep, or has an overlong key or number."
          .formatted(WebSetup.MAX_JSON_DEPTH);
    }
    if (json instanceof DatabindException) {
      String path =
          json.getPath().stream()
              .map(step -> requireNonNullElse(step.getPropertyName(), "" + step.getIndex()))
              .collect(Collectors.joining("."));
      return path.isEmpty()
          ? "The body is not the single JSON value that this route takes; see /swagger-ui.html."
          : "\"" + path + "\" in the body is missing or has the wrong type of value.";
    }
    return "The body is not valid JSON, or repeats a key"
        + (json.getLocation() == null || json.getLocation().getLineNr() < 1
            ? "."
            : " (line " + json.getLocation().getLineNr() + ").");
  }

  private static <T extends Throwable> @Nullable T cause(Throwable failure, Class<T> type) {
    return ExceptionUtils.throwableOfType(failure, type);
  }
}
