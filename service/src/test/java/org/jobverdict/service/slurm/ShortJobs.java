package org.jobverdict.service.slurm;

import java.util.Map;
import org.jobverdict.service.Api;

/** Has a service judge jobs of a few seconds. */
final class ShortJobs {
  private ShortJobs() {}

  static void lowerTheMinimumRunTime(Api api) {
    String base = api.get("/rule-sets/active").is(200).json().get("version").asString();
    String rule = "rule \"settings\"\n  @minimumRunSeconds(5)\nwhen\nthen\nend\n";
    String edit =
        Api.JSON.writeValueAsString(
            Map.of(
                "base", base, "message", "Judge short jobs", "put", Map.of("settings.drl", rule)));
    String draft = api.json("POST", "/rule-sets", edit).is(201).json().get("version").asString();
    // Some built-in tests pin the 60 s.
    String version =
        api.json("POST", "/rule-sets/" + draft + "/tests/accept", "{}")
            .is(201)
            .json()
            .get("version")
            .asString();
    api.post("/rule-sets/" + version + "/publish", "").is(200);
  }
}
