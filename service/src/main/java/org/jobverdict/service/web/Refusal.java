package org.jobverdict.service.web;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.http.HttpStatus;

/** A request that is not carried out. It becomes a problem document, and is not logged. */
public class Refusal extends RuntimeException {
  private final HttpStatus status;
  private final Duration retryAfter;
  private final Map<String, Object> members = new LinkedHashMap<>();

  /** The detail is shown to the caller: a sentence with the cause and, if there is one, the fix. */
  public Refusal(HttpStatus status, String detail) {
    this(status, detail, Duration.ofSeconds(2));
  }

  private Refusal(HttpStatus status, String detail, Duration retryAfter) {
    super(detail);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  public static Refusal badRequest(String detail) {
    return new Refusal(HttpStatus.BAD_REQUEST, detail);
  }

  public static Refusal notFound(String detail) {
    return new Refusal(HttpStatus.NOT_FOUND, detail);
  }

  public static Refusal conflict(String detail) {
    return new Refusal(HttpStatus.CONFLICT, detail);
  }

  public static Refusal unprocessable(String detail) {
    return new Refusal(HttpStatus.UNPROCESSABLE_CONTENT, detail);
  }

  public static Refusal tooLarge(String detail) {
    return new Refusal(HttpStatus.CONTENT_TOO_LARGE, detail);
  }

  /** 429, to be tried again shortly. */
  public static Refusal busy(String detail) {
    return new Refusal(HttpStatus.TOO_MANY_REQUESTS, detail);
  }

  /** 429, to be tried again after the given time. */
  public static Refusal busy(String detail, Duration retryAfter) {
    return new Refusal(HttpStatus.TOO_MANY_REQUESTS, detail, retryAfter);
  }

  /** Adds a member to the problem document, such as a list of errors. */
  public Refusal with(String name, Object value) {
    members.put(name, value);
    return this;
  }

  Map<String, Object> members() {
    return members;
  }

  public HttpStatus status() {
    return status;
  }

  /** Rounded up; sent with 429 and 503. */
  long retryAfterSeconds() {
    return Math.max(1, retryAfter.plusMillis(999).toSeconds());
  }
}
