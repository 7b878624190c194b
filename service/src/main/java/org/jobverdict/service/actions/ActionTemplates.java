package org.jobverdict.service.actions;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.mail.Template;
import org.jobverdict.service.mail.TemplateSet;
import org.springframework.stereotype.Component;

/** The default wording of {@link Letters}, with an example of every value. */
@Component
class ActionTemplates implements TemplateSet {
  private static final Map<String, Object> JOB =
      Map.of(
          "job", "4711",
          "name", "train",
          "policy", "Idle GPUs",
          "problem", "The GPUs were not used",
          "advice", "Check that the program is built with GPU support.",
          "window", "1 hour",
          "until", "2026-03-02 11:00 Europe/Berlin",
          "link", "https://jobverdict.example.org/clusters/main/jobs/4711",
          "measurements", List.of(Map.of("metric", "GPU use", "value", "0.0 %")));

  @Override
  public List<Template> templates() {
    return List.of(
        Template.resource(
            Letters.WARNING,
            "To the owner of a running job that shows a policy's problem",
            jobWith(
                Map.of(
                    "second", false,
                    "last", true,
                    "cancelAfter", "2026-03-02 12:00 Europe/Berlin",
                    "mayKeep", true,
                    "keepLink", "https://jobverdict.example.org/keep?secret=0123"))),
        Template.resource(
            Letters.CANCELLATION,
            "To the owner of a job that a policy has cancelled",
            jobWith(Map.of("warned", "2026-03-02 10:00 Europe/Berlin"))),
        Template.resource(
            Letters.BREAKER,
            "To administrators, when a cluster's breaker opens",
            Map.of(
                "cause", "40 of 41 running jobs whose GPU use was measured looked idle at once.")));
  }

  private static Map<String, Object> jobWith(Map<String, Object> more) {
    Map<String, Object> values = new HashMap<>(JOB);
    values.putAll(more);
    return values;
  }
}
