package org.jobverdict.service.rulesets;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.service.Api;
import org.jobverdict.service.TestService;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BuiltInRulesTest {
  private static final String EDITED = "tags/long-running.drl";
  private static final String UNTOUCHED = "tags/single-core.drl";

  private static String retitled(String rule, String title) {
    return rule.replaceFirst("@title\\(\"[^\"]*\"\\)", "@title(\"" + title + "\")");
  }

  @Test
  void aNewReleaseIsOfferedOnceAsADraftThatKeepsTheSitesEdits() {
    try (TestService service = TestService.start()) {
      Api api = Api.admin(service);
      Map<String, String> release = new TreeMap<>(RuleFiles.builtIn().files());
      String sites = retitled(release.get(EDITED), "Ours");
      api.json(
              "POST",
              "/rule-sets",
              Api.JSON.writeValueAsString(Map.of("base", "1", "put", Map.of(EDITED, sites))))
          .is(201);
      api.post("/rule-sets/2/publish", "").is(200);
      release.compute(EDITED, (path, text) -> retitled(text, "Theirs"));
      release.compute(UNTOUCHED, (path, text) -> retitled(text, "New"));
      BuiltInRules builtIn = service.bean(BuiltInRules.class);

      assertThat(builtIn.takeIn(RuleFiles.of(release)).block()).isEqualTo("3");

      assertThat(builtIn.takeIn(RuleFiles.of(release)).block()).isNull();
      assertThat(builtIn.takeIn(RuleFiles.builtIn()).block()).isNull();
      assertThat(api.get("/rule-sets/active").json().get("version").asString()).isEqualTo("2");
      JsonNode offer = api.get("/rule-sets/3").json();
      assertThat(offer.get("status").asString()).isEqualTo("draft");
      assertThat(offer.get("message").asString()).contains(EDITED);
      assertThat(offer.get("files").get(EDITED).asString()).isEqualTo(sites);
      assertThat(offer.get("files").get(UNTOUCHED).asString()).isEqualTo(release.get(UNTOUCHED));
      api.post("/rule-sets/3/publish", "").is(200);
    }
  }
}
