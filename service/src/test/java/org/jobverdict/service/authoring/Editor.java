package org.jobverdict.service.authoring;

import java.util.List;
import java.util.Map;
import org.jobverdict.service.Api;

/** An administrator's calls on the rules. */
record Editor(Api api) {

  String active() {
    return api.get("/rule-sets/active").is(200).json().get("version").asString();
  }

  Api.Answer send(String base, Map<String, String> put, List<String> delete) {
    return api.json(
        "POST",
        "/rule-sets",
        Api.JSON.writeValueAsString(
            Map.of("base", base, "message", "A change", "put", put, "delete", delete)));
  }

  String draft(String base, String path, String text) {
    return send(base, Map.of(path, text), List.of()).is(201).json().get("version").asString();
  }

  Api.Answer publish(String version) {
    return api.post("/rule-sets/" + version + "/publish", "");
  }

  /** Publishes, and waits until every stored job is judged by it. */
  void publishAndJudge(String version) {
    String id =
        api.post("/rule-sets/" + version + "/publish?evaluate=true", "")
            .is(200)
            .json()
            .at("/evaluation/id")
            .asString();
    Api.eventually(
        () -> api.get("/evaluations/" + id).json().get("state").asString(), "done"::equals);
  }

  static String problem(String name, int priority, String condition) {
    return "rule \"%s\"\n  @priority(%d)\nwhen\n  %s\nthen\n  verdict.conclude();\nend\n"
        .formatted(name, priority, condition);
  }
}
