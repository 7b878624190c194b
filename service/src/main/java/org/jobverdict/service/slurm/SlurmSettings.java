package org.jobverdict.service.slurm;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.facts.live.CoreNumbering;
import org.jobverdict.service.settings.Secret;
import org.jobverdict.service.sources.ClusterSettings;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/** {@code jobverdict.clusters.NAME.slurm}. With a URL, slurmrestd is asked, and else commands. */
record SlurmSettings(
    @DefaultValue("true") boolean enabled,
    @DefaultValue("") String prefix,
    @DefaultValue("") String sstatPrefix,
    @DefaultValue("") String cancelPrefix,
    @Nullable String url,
    @Nullable String user,
    @Nullable Secret token,
    @Nullable String apiVersion,
    @DefaultValue("1m") Duration interval,
    @DefaultValue("1m") Duration nodeInterval,
    @DefaultValue("2m") Duration cpuInterval,
    @DefaultValue("4m") Duration queueInterval,
    @DefaultValue("5m") Duration overlap,
    @DefaultValue("30d") Duration backfill,
    @DefaultValue("6h") Duration slice,
    @DefaultValue("5s") Duration slicePause,
    @DefaultValue("1m") Duration timeout,
    @DefaultValue("true") boolean liveCpu,
    @DefaultValue("true") boolean scripts,
    @DefaultValue("unknown") CoreNumbering coreNumbering) {

  /** Of one answer. A larger heap raises it, since slurmrestd gives its queue only whole. */
  static final int MAX_ANSWER_MIB = Runtime.getRuntime().maxMemory() > 1800L << 20 ? 256 : 128;

  static final Duration SHORTEST_SLICE = Duration.ofMinutes(1);

  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration DAY = Duration.ofDays(1);
  private static final Duration LONGEST_HISTORY = Duration.ofDays(30 * 365);

  SlurmSettings {
    within("interval", interval, SECOND, DAY);
    within("node-interval", nodeInterval, SECOND, DAY);
    within("cpu-interval", cpuInterval, SECOND, DAY);
    within("queue-interval", queueInterval, SECOND, DAY);
    within("overlap", overlap, SECOND, DAY);
    within("slice-pause", slicePause, SECOND, DAY);
    within("timeout", timeout, SECOND, DAY);
    within("slice", slice, SHORTEST_SLICE, LONGEST_HISTORY);
    within("backfill", backfill, Duration.ZERO, LONGEST_HISTORY);
    if (url == null) {
      require(
          user == null && token == null && apiVersion == null,
          "user, token and api-version need a url");
    } else {
      url = url.strip().replaceFirst("/+$", "");
      require(
          url.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?"),
          "url must be like http://slurm.example.org:6820");
      require((prefix + sstatPrefix + cancelPrefix).isBlank(), "give prefix or url, not both");
      require(token != null, "slurmrestd needs token or token-file");
      user = user == null ? null : user.strip();
      require(user == null || user.matches("\\p{Graph}+"), "user must be a user name");
      apiVersion = apiVersion == null ? null : apiVersion.strip();
      require(
          apiVersion == null || apiVersion.matches("v0\\.0\\.(3[89]|[4-9]\\d)"),
          "api-version must be v0.0.38 or later");
    }
    require(
        !prefix.matches("(?s).*['\"].*"),
        "prefix is split at blanks and takes no quotes; put what needs them in a script");
    require(
        Stream.of(StringUtils.split(sstatPrefix)).allMatch(CommandClient.PLAIN),
        "sstat-prefix takes plain words, such as sudo -n -u slurm");
    require(
        Stream.of(StringUtils.split(cancelPrefix)).allMatch(CommandClient.PLAIN),
        "cancel-prefix takes plain words, such as sudo -n -u slurm");
  }

  /** By cluster, less those that are switched off. */
  static Map<String, SlurmSettings> of(Environment configuration) {
    Map<String, SlurmSettings> all =
        new TreeMap<>(ClusterSettings.bind(configuration, "slurm", SlurmSettings.class));
    all.values().removeIf(settings -> !settings.enabled());
    return all;
  }

  static String section(String cluster) {
    return "jobverdict.clusters." + cluster + ".slurm";
  }

  JobControl client(String cluster) {
    return url == null ? new CommandClient(cluster, this) : new RestClient(cluster, this);
  }

  /** slurmrestd has nothing like sstat. */
  boolean samplesCpu() {
    return liveCpu && url == null;
  }

  private static void within(String name, Duration value, Duration least, Duration most) {
    require(
        value.compareTo(least) >= 0 && value.compareTo(most) <= 0,
        "%s must be a time from %ds to %dd".formatted(name, least.toSeconds(), most.toDays()));
  }
}
