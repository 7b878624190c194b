package org.jobverdict.service.stats;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells OpenAPI that a handler's bytes are one row of statistics. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ApiResponse(
    responseCode = "200",
    description = "One row of statistics",
    content = {
      @Content(mediaType = "application/json", schema = @Schema(type = "object")),
      @Content(mediaType = "text/csv", schema = @Schema(type = "string"))
    })
@interface OneRow {}
