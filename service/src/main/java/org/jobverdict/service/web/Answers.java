package org.jobverdict.service.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Tells OpenAPI what the bytes of a handler's answer hold. It is a list of them if {@link
 * Parameters} has {@code cursor}, and may come as JSON Lines or CSV if it has {@code format}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Answers {
  Class<? extends Record> value() default Record.class;

  /** For JSON that no record gives: a schema in {@code openapi/common.yaml}. */
  String schema() default "";
}
