package org.jobverdict.service.influx;

import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jobverdict.service.influx.Results.Table;
import org.jobverdict.service.remote.Checkup;
import org.jobverdict.service.remote.RemoteServer;
import org.jobverdict.service.remote.Site;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Tests each cluster's InfluxDB. */
public final class InfluxCheck implements SourceCheck {
  /** Slurm's plugin writes only while jobs are profiled, and holds its points back. */
  private static final String RECENT_OF_JOBS = "1d";

  @Override
  public List<Finding> run(Environment configuration) {
    return Checkup.run(
        configuration, InfluxSettings.PRODUCT, InfluxSettings.class, InfluxCheck::check);
  }

  private static void check(Checkup checkup, Site<InfluxSettings> site) {
    List<String> databases = site.settings().databases();
    checkup.clock(Results.form(databases.get(0), Results.LAST), Clock.systemUTC());
    checkup.fine(site.server().title() + " answers queries");
    databases.forEach(database -> checkup.attempt(() -> check(checkup, site, database)));
  }

  private static void check(Checkup checkup, Site<InfluxSettings> site, String database) {
    RemoteServer server = site.server();
    List<Measurement> known = Measurement.of(site.mapping(), name -> true);
    List<String> statements = known.stream().map(one -> count(one, site)).toList();
    List<List<Table>> answers =
        Objects.requireNonNull(Results.ask(server, database, statements).block());
    List<String> found = new ArrayList<>();
    List<String> hosts = new ArrayList<>();
    for (int i = 0; i < known.size(); i++) {
      if (!answers.get(i).isEmpty()) {
        found.add(known.get(i).name());
      }
      answers
          .get(i)
          .forEach(one -> hosts.add(one.tags().getOrDefault(site.mapping().nodeTag(), "")));
    }
    if (found.isEmpty()) {
      checkup.fault(
          "The database " + database + " has no recent data that jobverdict reads",
          "check that Telegraf or Slurm writes to it, and "
              + server.setting("databases")
              + " and tags");
    } else {
      checkup.hosts(
          "The database " + database + " (" + String.join(", ", found) + ")",
          hosts,
          "set jobverdict.clusters.%s.series.node-tag to a tag that holds Slurm's name for the node"
              .formatted(site.cluster()));
    }
  }

  private static String count(Measurement measurement, Site<InfluxSettings> site) {
    String recent =
        measurement.jobTag().isEmpty() ? Checkup.RECENT.toSeconds() + "s" : RECENT_OF_JOBS;
    return measurement.select(
            field -> "count(" + field + ")",
            site.settings().tags(),
            List.of("time > now() - " + recent))
        + " GROUP BY "
        + Measurement.identifier(site.mapping().nodeTag());
  }
}
