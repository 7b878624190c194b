package org.jobverdict.console.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.settings.Section;
import org.jobverdict.service.settings.SettingException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.web.util.UriUtils;

/** The link to the site's own dashboard for a job's nodes and time. */
@Section("jobverdict.console")
record Grafana(@DefaultValue("") String grafanaUrl) {
  private static final String SETTING = "jobverdict.console.grafana-url";
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(cluster|id|rawId|user|nodes|from|to)}");

  /** Grafana takes the values of a variable as a repeated parameter. */
  private static final Pattern EACH_NODE =
      Pattern.compile("(?<=[?&])([^?&={}]+=)\\{node}(?=[&#]|$)");

  /** Servers commonly refuse an address of over 8 kB. */
  private static final int MOST_NODES = 200;

  Grafana {
    grafanaUrl = grafanaUrl.strip();
    String rest =
        PLACEHOLDER.matcher(EACH_NODE.matcher(grafanaUrl).replaceAll("$1")).replaceAll("x");
    if (!rest.isEmpty() && !rest.matches("https?://[^{}\\s]+")) {
      throw new SettingException(
          SETTING,
          "it must be an http or https address, with no placeholders but {cluster}, {id}, {rawId},"
              + " {user}, {nodes}, {from}, {to}, and {node} as the whole value of a parameter");
    }
  }

  /** Null without the setting, and for a job that has not started. */
  @Nullable String link(JobRecord job) {
    Instant from = job.startedAt();
    Instant to = job.endedAt();
    if (grafanaUrl.isEmpty() || from == null || job.neverStarted()) {
      return null;
    }
    Map<String, String> values =
        Map.of(
            "cluster", job.cluster(),
            "id", job.id(),
            "rawId", requireNonNullElse(job.rawId(), job.id()),
            "user", requireNonNullElse(job.user(), ""),
            "nodes", requireNonNullElse(job.nodeList(), ""),
            "from", Long.toString(from.toEpochMilli()),
            "to", to == null ? "now" : Long.toString(to.toEpochMilli()));
    String filled =
        PLACEHOLDER
            .matcher(grafanaUrl)
            .replaceAll(
                found -> UriUtils.encode(requireNonNull(values.get(found.group(1))), UTF_8));
    return EACH_NODE
        .matcher(filled)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    job.nodes().stream()
                        .limit(MOST_NODES)
                        .map(node -> found.group(1) + UriUtils.encode(node, UTF_8))
                        .collect(Collectors.joining("&"))));
  }
}
