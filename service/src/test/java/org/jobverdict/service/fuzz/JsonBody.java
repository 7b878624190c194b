package org.jobverdict.service.fuzz;

import org.jobverdict.facts.json.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** For the readers that are handed a request's JSON as a tree. */
public final class JsonBody {
  private JsonBody() {}

  /** Missing if it is no JSON, which the framework refuses before any of them sees it. */
  public static JsonNode of(byte[] input) {
    try {
      return Json.MAPPER.readTree(input);
    } catch (JacksonException e) {
      return MissingNode.getInstance();
    }
  }
}
