package org.jobverdict.service.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.jobverdict.facts.series.Series;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.SeriesSource;
import org.jobverdict.service.settings.RunningInterval;
import org.jobverdict.service.sources.SourceStatuses;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class TurnTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  @Test
  void sourceThatHangsIsGivenUpNamedInItsStatusAndLeftToRest() {
    Site site = new Site("turn-hanging");
    HeldSeries hanging =
        new HeldSeries() {
          @Override
          public String name() {
            return "hanging";
          }

          @Override
          public Flux<Series> read(SeriesQuery query) {
            return super.read(query).concatWith(Flux.never());
          }
        };
    hanging.expire(site.name);
    MeasuringSettings settings =
        new MeasuringSettings(
            new MeasuringSettings.Given(SECOND, 90, SECOND, SECOND, SECOND, 4, SECOND),
            new RunningInterval(SECOND));
    Sources sources =
        new Sources(
            new DefaultListableBeanFactory().getBeanProvider(SeriesSource.class),
            site.service.bean(SourceStatuses.class),
            settings);
    SeriesQuery query = Run.of(site.finished(1, "a").build()).query();
    Turn turn = new Turn(hanging, false);

    Flux.range(0, 64)
        .flatMap(job -> turn.ask(() -> sources.read(hanging, query, absurd -> {}).count()), 4)
        .then(Mono.defer(() -> sources.report(site.name, List.of(turn))))
        .block();

    assertThat(hanging.questions(site.name)).isBetween(4L, 6L);
    assertThat(site.error(hanging)).isEqualTo("It sent nothing for 1 s.");
    assertThat(turn.rest()).isPositive();
  }
}
