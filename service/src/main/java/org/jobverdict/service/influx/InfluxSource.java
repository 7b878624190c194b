package org.jobverdict.service.influx;

import java.time.Instant;
import java.util.List;
import org.jobverdict.service.remote.RemoteSource;
import org.jobverdict.service.remote.Site;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The series of the clusters that have an InfluxDB, named as if they had been pushed to us. */
@Component
public final class InfluxSource extends RemoteSource<InfluxSettings> {
  public InfluxSource(Environment configuration) {
    super(configuration, InfluxSettings.PRODUCT, InfluxSettings.class, PointReader::new);
  }

  @Override
  protected Mono<Boolean> reaches(Site<InfluxSettings> site, Instant from, Instant to) {
    List<String> period =
        List.of(Measurement.period(from.getEpochSecond(), to.getEpochSecond() + 1));
    List<String> statements =
        Measurement.of(site.mapping(), name -> true).stream()
            .map(one -> one.select(field -> field, site.settings().tags(), period) + " LIMIT 1")
            .toList();
    return Flux.fromIterable(site.settings().databases())
        .concatMap(database -> Results.ask(site.server(), database, statements))
        .any(answers -> !answers.stream().allMatch(List::isEmpty));
  }
}
