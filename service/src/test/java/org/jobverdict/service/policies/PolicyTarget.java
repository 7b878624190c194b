package org.jobverdict.service.policies;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.service.fuzz.JsonBody;
import tools.jackson.databind.JsonNode;

/** The fuzz target for the body of a policy. */
public final class PolicyTarget {
  private PolicyTarget() {}

  public static boolean accepts(byte[] input) {
    JsonNode body = JsonBody.of(input);
    Policy policy = PolicyBody.whole(body, null);
    assertThat(PolicyBody.edits(body, policy)).isEqualTo(policy);
    return true;
  }
}
