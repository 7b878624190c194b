package org.jobverdict.service.prometheus;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jobverdict.service.prometheus.Matrix.Row;
import org.jobverdict.service.remote.Checkup;
import org.jobverdict.service.remote.RemoteServer;
import org.jobverdict.service.remote.Site;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Tests each cluster's Prometheus. */
public final class PrometheusCheck implements SourceCheck {
  private final Clock clock = Clock.systemUTC();

  @Override
  public List<Finding> run(Environment configuration) {
    return Checkup.run(
        configuration, PrometheusSettings.PRODUCT, PrometheusSettings.class, this::check);
  }

  private void check(Checkup checkup, Site<PrometheusSettings> prometheus) {
    RemoteServer server = prometheus.server();
    PrometheusSettings settings = prometheus.settings();
    ask(server, "vector(1)");
    checkup.fine(server.title() + " answers queries");
    checkup.clock(Map.of("query", "1"), clock);
    List<String> absent = new ArrayList<>();
    for (Exporter exporter : settings.presets().stream().sorted().toList()) {
      List<String> hosts = hosts(server, settings, exporter);
      if (hosts.isEmpty()) {
        absent.add(exporter.word());
      } else {
        checkup.hosts(exporter.word(), hosts, naming(server));
      }
    }
    String none = "No recent data of " + String.join(", ", absent);
    if (absent.size() == settings.presets().size() && settings.queries().isEmpty()) {
      checkup.fault(
          none, "check that the exporters are scraped, and " + server.setting("selector"));
    } else if (!absent.isEmpty()) {
      checkup.fine(none);
    }
    new TreeMap<>(settings.queries())
        .forEach(
            (name, site) -> checkup.attempt(() -> check(checkup, server, settings, name, site)));
  }

  private void check(
      Checkup checkup,
      RemoteServer server,
      PrometheusSettings settings,
      String name,
      SiteQuery site) {
    String label = settings.nodeLabelOf(site);
    String range =
        site.over(settings.within(PromQl.matching(label, ".*")), Checkup.RECENT.toSeconds());
    List<String> hosts = hosts(server, label, range);
    if (hosts.isEmpty()) {
      checkup.fault(
          "The query for " + name + " has no recent data",
          "check " + server.setting("queries." + name + ".query"));
    } else {
      checkup.hosts("The query for " + name, hosts, naming(server));
    }
  }

  private static String naming(RemoteServer server) {
    return "set %s to a label that holds Slurm's name for the node"
        .formatted(server.setting("node-label"));
  }

  /** Those of the metrics that give an exporter's first figure, which tell that it is there. */
  private List<String> hosts(RemoteServer server, PrometheusSettings settings, Exporter exporter) {
    List<Preset> presets = exporter.presets();
    String matchers = settings.within("mode=~\"idle|\",cpu=~\"0|\"");
    return presets.stream()
        .filter(preset -> preset.name().equals(presets.get(0).name()))
        .map(preset -> preset.terms().get(0).metric())
        .map(metric -> metric + "{" + matchers + "}[" + Checkup.RECENT.toSeconds() + "s]")
        .flatMap(range -> hosts(server, settings.nodeLabel(), range).stream())
        .toList();
  }

  private List<String> hosts(RemoteServer server, String label, String range) {
    return ask(server, "count by (" + label + ") (count_over_time(" + range + "))").stream()
        .map(row -> row.label(label))
        .toList();
  }

  /** Evaluated now, as a subquery, so that the answer has the form that the source reads. */
  private List<Row> ask(RemoteServer server, String expression) {
    return Objects.requireNonNull(
        Matrix.ask(server, "(" + expression + ")[1s:1s]", clock.instant()).block());
  }
}
