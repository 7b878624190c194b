package org.jobverdict.service.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jobverdict.service.influx.InfluxSource;
import org.jobverdict.service.prometheus.PrometheusSource;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.settings.SettingException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.reactivestreams.Publisher;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.mock.env.MockEnvironment;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** What a real server does not do on demand. */
class BadServerTest {
  private static final String EMPTY =
      "{\"status\":\"success\",\"data\":{\"resultType\":\"matrix\",\"result\":[]}}";
  private static final SeriesQuery QUERY = new History(20, 10).query(10, "cn1");

  private DisposableServer server;

  private void serve(BiFunction<HttpServerRequest, HttpServerResponse, Publisher<Void>> handler) {
    server =
        HttpServer.create()
            .host("127.0.0.1")
            .handle(
                (request, response) ->
                    request
                        .receive()
                        .thenMany(Flux.defer(() -> handler.apply(request, response)))
                        .then())
            .bindNow();
  }

  @AfterEach
  void stop() {
    if (server != null) {
      server.dispose();
    }
  }

  private RemoteSource<?> source(String section, String... more) {
    List<String> settings = new ArrayList<>(List.of("token=t0ps3cret"));
    settings.addAll(List.of(more));
    var configuration = new MockEnvironment();
    String prefix = "jobverdict.clusters.c." + section + ".";
    configuration.setProperty(prefix + "url", Outside.url(server == null ? 1 : server.port()));
    settings.forEach(
        one -> configuration.setProperty(prefix + one.split("=", 2)[0], one.split("=", 2)[1]));
    return section.equals("influxdb")
        ? new InfluxSource(configuration)
        : new PrometheusSource(configuration);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          prometheus | 200 | {"status":"success","warnings":["a store is down"],"data":{"resultType":"matrix","result":[]}} | a store is down
          prometheus | 200 | {"status":"success","isPartial":true,"data":{"resultType":"matrix","result":[]}} | incomplete
          prometheus | 200 | {"status":"success","data":{"resultType":"matrix","result":[{"metric":{},"values":[[1,"x"]]}]}} | other than
          prometheus | 200 | {"status":"success","data":{"resultType":"matrix","result":[ | other than
          prometheus | 200 | <html>Sign in</html> | root of its API
          prometheus | 200 | null | other than
          prometheus | 302 | moved | not followed
          prometheus | 503 | busy | answered 503
          prometheus | 400 | {"error":"bad header Bearer t0ps3cret"} | Bearer [secret]
          influxdb | 200 | {"results":[{"messages":[{"level":"warning","text":"shard is offline"}]}]} | shard is offline
          influxdb | 200 | {"results":[{"statement_id":0}]} | max-row-limit
          influxdb | 200 | {"results":[{"series":[{"columns":["time","a"],"values":[[1]]}]}]} | other than
          influxdb | 200 | {} | other than
          influxdb | 401 | {"message":"unauthorized"} | influxdb.token
          """)
  void doubtfulAnswerIsAFailure(String section, int status, String body, String told) {
    List<String> logins = new CopyOnWriteArrayList<>();
    serve(
        (request, response) -> {
          logins.add(request.requestHeaders().get("Authorization"));
          return response.status(status).header("Location", "/moved").sendString(Mono.just(body));
        });
    try (RemoteSource<?> source = source(section)) {
      assertThatThrownBy(() -> History.read(source, QUERY))
          .isInstanceOf(SourceFault.class)
          .hasMessageContaining(told)
          .hasMessageNotContaining("t0ps3cret");
    }
    assertThat(logins)
        .containsExactly((section.equals("influxdb") ? "Token" : "Bearer") + " t0ps3cret");
  }

  @Test
  void silenceEndsInTime() {
    serve((request, response) -> Mono.never());
    try (RemoteSource<?> source = source("prometheus", "timeout=200ms")) {
      assertThatThrownBy(() -> History.read(source, QUERY))
          .hasMessageContaining("prometheus.timeout");
    }
  }

  @Test
  void endlessAnswerIsCutOff() {
    serve((request, response) -> response.sendString(Mono.just(" ".repeat(65_536)).repeat()));
    try (BoundedClient client = new BoundedClient("It", "it", Duration.ofMinutes(1), 1, 1)) {
      var answer = client.send(HttpMethod.GET, Outside.url(server.port()), HttpHeaders::new, "");
      assertThatThrownBy(answer::block).hasMessageContaining("over 1 MiB");
    }
  }

  @Test
  void nodesGoInBatchesAndAllReadersShareOneBound() {
    AtomicInteger requests = new AtomicInteger();
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    serve(
        (request, response) -> {
          requests.incrementAndGet();
          most.accumulateAndGet(open.incrementAndGet(), Math::max);
          return response.sendString(
              Mono.just(EMPTY)
                  .delayElement(Duration.ofMillis(20))
                  .doOnNext(any -> open.decrementAndGet()));
        });
    String[] nodes = IntStream.range(0, 200).mapToObj(i -> "cn" + i).toArray(String[]::new);
    SeriesQuery query = new History(20, 10).query(10, nodes);
    try (RemoteSource<?> source = source("prometheus", "concurrency=2")) {
      Flux.range(0, 3).flatMap(reader -> source.read(query)).blockLast();
    }
    assertThat(requests).hasValue(12);
    assertThat(most).hasValueBetween(1, 2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          prometheus | url=http://me:t0ps3cret@127.0.0.1 | without a user
          prometheus | user=me | not both
          prometheus | timeout=30 | with its unit
          prometheus | selector=tiger | label matchers
          prometheus | queries.power.query=sum(watts) | $nodes
          prometheus | presets=nodes | presets
          influxdb | database=telegraf | databases
          """)
  void badSettingIsNamed(String section, String setting, String told) {
    assertThatThrownBy(() -> source(section, setting))
        .isInstanceOf(SettingException.class)
        .hasMessageContaining(told)
        .hasMessageNotContaining("t0ps3cret");
  }
}
