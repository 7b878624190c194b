package org.jobverdict.console.frame;

import org.jobverdict.service.web.Refusal;
import org.springframework.http.HttpStatus;
import tools.jackson.databind.JsonNode;

/** The API's answer to a request that it did not carry out. */
public final class ApiRefusal extends Refusal {
  private final transient JsonNode problem;

  ApiRefusal(int status, JsonNode problem) {
    super(HttpStatus.valueOf(status), problem.path("detail").asString("The request failed."));
    this.problem = problem;
  }

  /** The whole problem document, with members such as {@code errors}. */
  public JsonNode problem() {
    return problem;
  }
}
