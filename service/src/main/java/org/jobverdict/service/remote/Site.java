package org.jobverdict.service.remote;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jobverdict.service.series.SeriesMapping;
import org.jobverdict.service.sources.ClusterSettings;
import org.springframework.core.env.Environment;

/**
 * One cluster's server, with the settings that say how to read it.
 *
 * @param <S> those settings
 */
public record Site<S extends Endpoint>(
    String cluster, S settings, SeriesMapping mapping, RemoteServer server) {

  /** The caller closes their servers. */
  static <S extends Endpoint> List<Site<S>> all(
      Environment configuration, Endpoint.Product product, Class<S> type) {
    Function<String, SeriesMapping> mappings = SeriesMapping.configured(configuration);
    return ClusterSettings.bind(configuration, product.section(), type).entrySet().stream()
        .map(
            own ->
                new Site<>(
                    own.getKey(),
                    own.getValue(),
                    mappings.apply(own.getKey()),
                    new RemoteServer(own.getKey(), own.getValue())))
        .toList();
  }

  public NodeNames names(Collection<String> nodes) {
    return new NodeNames(nodes, mapping, narrowing());
  }

  /** The fix when the series of another cluster get in. */
  public String narrowing() {
    return "pick this cluster's series with " + server.setting(settings.product().picker());
  }
}
