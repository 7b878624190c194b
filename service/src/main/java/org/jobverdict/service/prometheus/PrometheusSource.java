package org.jobverdict.service.prometheus;

import java.time.Instant;
import java.util.Map;
import org.jobverdict.service.remote.RemoteSource;
import org.jobverdict.service.remote.Site;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The series of the clusters that have a Prometheus. */
@Component
public final class PrometheusSource extends RemoteSource<PrometheusSettings> {
  public PrometheusSource(Environment configuration) {
    super(configuration, PrometheusSettings.PRODUCT, PrometheusSettings.class, BatchReader::new);
  }

  /** Anything but a plain "no labels" is left for the queries themselves to find out. */
  @Override
  protected Mono<Boolean> reaches(Site<PrometheusSettings> site, Instant from, Instant to) {
    Map<String, String> period = Map.of("start", from.toString(), "end", to.toString());
    return site.server()
        .ask("/api/v1/labels", period, JsonNode.class)
        .map(
            answer ->
                !answer.path("data").isArray()
                    || !answer.path("data").isEmpty()
                    || !answer.path("warnings").isEmpty()
                    || answer.path("isPartial").asBoolean(false));
  }
}
