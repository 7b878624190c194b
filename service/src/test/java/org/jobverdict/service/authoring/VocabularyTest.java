package org.jobverdict.service.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VocabularyTest {
  private final Api api = Api.admin(TestService.shared());

  @Test
  void aChainOfDraftsTellsItsOriginItsWarningsAndItsNames() {
    Editor editor = new Editor(api);
    String rule = "rule \"%s\" @title(\"Ours\") when %s then verdict.tag(); end";
    String first = editor.draft("1", "ours.drl", rule.formatted("ours", "Job(cores > 1)"));
    String draft =
        "/rule-sets/"
            + editor.draft(first, "slip.drl", rule.formatted("slip", "Tag(id == \"uors\")"));

    assertThat(api.get(draft).json().get("origin").asString()).isEqualTo("1");
    assertThat(api.get(draft + "/warnings").is(200).json().get("warnings").toString())
        .contains("slip.drl", "uors");
    JsonNode names = api.get(draft + "/vocabulary").is(200).json();
    assertThat(names.at("/tags/ours").asString()).isEqualTo("Ours");
    assertThat(names.get("indicators").propertyNames()).contains("low-cpu").doesNotContain("ours");
    assertThat(names.get("problems").propertyNames())
        .contains("no-gpu-use")
        .doesNotContain("blocked-on-io");
    assertThat(names.at("/facts/Job").toString()).contains("\"cores\"", "\"TIMEOUT\"");
    assertThat(names.get("metrics").toString()).contains("\"gpu-least\"");
  }
}
