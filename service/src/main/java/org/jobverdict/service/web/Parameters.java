package org.jobverdict.service.web;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells OpenAPI of the parameters that a handler reads through {@link Query}. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Parameters {
  /**
   * As given to {@link Query#of}. Each name needs a line in {@code openapi/parameters.properties}.
   */
  String[] value();
}
