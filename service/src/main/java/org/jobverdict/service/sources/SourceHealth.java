package org.jobverdict.service.sources;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.ReactiveHealthIndicator;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Shows the statuses in health, as one word, and in the metrics. */
@Component
final class SourceHealth implements ReactiveHealthIndicator, AutoCloseable {
  private static final Duration REFRESH = Duration.ofSeconds(2);

  private final SourceStatuses statuses;
  private final MultiGauge up;
  private final MultiGauge lag;
  private final MultiGauge lastSuccess;
  private final Disposable refreshing;

  SourceHealth(SourceStatuses statuses, MeterRegistry meters) {
    this.statuses = statuses;
    up = gauge(meters, "up", "0 while the source is failing or silent");
    lag = gauge(meters, "lag.seconds", "The age of the source's newest data");
    lastSuccess = gauge(meters, "last.success.seconds", "When it last answered, since 1970");
    refreshing =
        Flux.interval(Duration.ZERO, REFRESH)
            .onBackpressureDrop()
            // An outage of the database is told of elsewhere, and the sources go on ageing.
            .concatMap(
                tick -> statuses.all().timeout(REFRESH).onErrorReturn(statuses.lastSeen()), 0)
            .subscribe(this::publish);
  }

  private static MultiGauge gauge(MeterRegistry meters, String name, String description) {
    return MultiGauge.builder("jobverdict.source." + name)
        .description(description)
        .register(meters);
  }

  private void publish(List<SourceStatus> all) {
    publish(up, all, status -> status.faulty() ? 0 : 1);
    publish(lag, all, SourceStatus::lagSeconds);
    publish(
        lastSuccess,
        all,
        status -> status.lastSuccess() == null ? null : status.lastSuccess().getEpochSecond());
  }

  private static void publish(
      MultiGauge gauge, List<SourceStatus> all, Function<SourceStatus, @Nullable Number> figure) {
    List<MultiGauge.Row<?>> rows = new ArrayList<>();
    for (SourceStatus status : all) {
      Number value = figure.apply(status);
      if (value != null) {
        rows.add(
            MultiGauge.Row.of(
                Tags.of("cluster", status.cluster(), "source", status.source()), value));
      }
    }
    gauge.register(rows, true);
  }

  @Override
  public Mono<Health> health() {
    return Mono.fromSupplier(() -> statuses.lastSeen().stream().anyMatch(SourceStatus::faulty))
        .map(faulty -> (faulty ? Health.status("DEGRADED") : Health.up()).build());
  }

  @Override
  public void close() {
    refreshing.dispose();
  }
}
