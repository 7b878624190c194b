package org.jobverdict.service.series;

import java.util.List;
import org.jobverdict.service.sources.ClusterSettings;
import org.jobverdict.service.sources.Finding;
import org.jobverdict.service.sources.SourceCheck;
import org.springframework.core.env.Environment;

/** Senders call us, so all that can be tested beforehand is the settings. */
public final class SeriesCheck implements SourceCheck {
  @Override
  public List<Finding> run(Environment configuration) {
    return ClusterSettings.bind(configuration, "series", SeriesMapping.Settings.class)
        .entrySet()
        .stream()
        .map(
            cluster ->
                Finding.fine(
                    cluster.getKey(),
                    SeriesStore.NAME,
                    "The mapping is valid. Rules of the site's own: "
                        + cluster.getValue().metrics().size()
                        + "."))
        .toList();
  }
}
