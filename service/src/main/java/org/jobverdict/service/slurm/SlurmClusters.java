package org.jobverdict.service.slurm;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jobverdict.service.series.SeriesListener;
import org.jobverdict.service.sources.JobEventListener;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The clusters whose Slurm is followed. */
@Component
class SlurmClusters implements JobEventListener, AutoCloseable {
  private final Map<String, Followed> clusters = new HashMap<>();

  /** The sampler is null where there is no sstat. */
  record Followed(Link link, JobPoller poller, @Nullable CpuSampler sampler, Prompts prompts) {}

  SlurmClusters(
      Environment configuration,
      Positions positions,
      FollowedRuns runs,
      Intake intake,
      ObjectProvider<SeriesListener> listeners,
      Clock clock) {
    SlurmSettings.of(configuration)
        .forEach(
            (name, settings) -> {
              Link link = new Link(name, settings, settings.client(name));
              JobPoller poller = new JobPoller(link, positions, runs, intake, clock);
              CpuSampler sampler =
                  link.client() instanceof CommandClient commands
                      ? new CpuSampler(name, commands, runs, intake, listeners, clock)
                      : null;
              clusters.put(
                  name, new Followed(link, poller, sampler, new Prompts(poller::fetchNow)));
            });
  }

  /** Empty for a cluster whose Slurm is not configured. */
  Optional<SlurmClient> client(String cluster) {
    return Optional.ofNullable(clusters.get(cluster)).map(followed -> followed.link().client());
  }

  Followed get(String cluster) {
    return requireNonNull(clusters.get(cluster));
  }

  @Override
  public void heard(String cluster, String rawId) {
    Followed followed = clusters.get(cluster);
    if (followed != null) {
      followed.prompts().add(rawId);
    }
  }

  @Override
  public void close() {
    for (Followed followed : clusters.values()) {
      followed.prompts().close();
      followed.link().client().close();
    }
  }
}
