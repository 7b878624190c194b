package org.jobverdict.service.actions;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.service.mail.Letter;
import org.jobverdict.service.mail.Links;
import org.jobverdict.service.metrics.RecentWindow;
import org.jobverdict.service.policies.Policy;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The values of the mails that {@link ActionTemplates} words. */
@Component
class Letters {
  static final String WARNING = "warning";
  static final String CANCELLATION = "cancellation";
  static final String BREAKER = "breaker";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm VV", Locale.ROOT);
  private static final Duration LEAST_PATIENCE = Duration.ofMinutes(10);
  private static final List<Map.Entry<String, String>> SHOWN =
      List.of(
          Map.entry(MetricNames.CPU, "CPU use"),
          Map.entry(MetricNames.GPU, "GPU use"),
          Map.entry(MetricNames.GPU_MEMORY, "GPU memory use"));

  private final Links links;

  Letters(Links links) {
    this.links = links;
  }

  /** It is given up when the times that it names have passed, and a new one is written. */
  Letter warning(
      Sighting sighting,
      int number,
      @Nullable Instant cancelAfter,
      @Nullable String secret,
      ZoneId zone,
      Instant now) {
    Policy policy = sighting.policy();
    Map<String, Object> values = about(sighting, zone);
    values.put("second", number > 1);
    values.put("last", number == policy.warnings());
    values.put("cancelAfter", cancelAfter == null ? "" : TIME.format(cancelAfter.atZone(zone)));
    values.put("mayKeep", secret != null);
    values.put(
        "keepLink",
        secret == null
            ? ""
            : requireNonNullElse(links.to(KeepPage.PATH + "?secret=" + secret), ""));
    Instant expires = now.plus(ObjectUtils.max(policy.grace(), LEAST_PATIENCE));
    return new Letter(
        WARNING + " " + UUID.randomUUID(),
        WARNING,
        sighting.key().cluster(),
        sighting.user(),
        policy.id(),
        values,
        expires);
  }

  Map<String, Object> noticeValues(Sighting sighting, Instant warned, ZoneId zone) {
    Map<String, Object> values = about(sighting, zone);
    values.put("warned", TIME.format(warned.atZone(zone)));
    return values;
  }

  static Letter notice(Action action, Map<String, Object> values) {
    String key =
        String.join(" ", CANCELLATION, action.cluster(), action.job(), action.start().toString());
    return new Letter(
        key, CANCELLATION, action.cluster(), action.user(), action.policy(), values, null);
  }

  static Letter breaker(String cluster, String cause, Instant now) {
    String key = String.join(" ", BREAKER, cluster, now.toString());
    return new Letter(key, BREAKER, cluster, null, null, Map.of("cause", cause), null);
  }

  private Map<String, Object> about(Sighting sighting, ZoneId zone) {
    JobRecord job = sighting.job();
    RecentWindow window = sighting.measured();
    Conclusion problem = requireNonNull(sighting.problem());
    Map<String, Object> values = new HashMap<>();
    values.put("job", job.id());
    // On lines of its own, a name could pass for the words of the mail.
    values.put("name", requireNonNullElse(job.name(), "").replaceAll("\\R", " "));
    values.put("policy", sighting.policy().title());
    values.put("problem", problem.title());
    values.put("advice", problem.advice());
    values.put(
        "window",
        DurationFormatUtils.formatDurationWords(sighting.policy().window().toMillis(), true, true));
    values.put("until", TIME.format(window.to().atZone(zone)));
    values.put("link", requireNonNullElse(links.job(job.cluster(), job.id(), job.submit()), ""));
    values.put(
        "measurements",
        SHOWN.stream()
            .filter(metric -> !Double.isNaN(Census.use(window, metric.getKey())))
            .map(
                metric ->
                    Map.of(
                        "metric",
                        metric.getValue(),
                        "value",
                        String.format(Locale.ROOT, "%.1f %%", Census.use(window, metric.getKey()))))
            .toList());
    return values;
  }
}
