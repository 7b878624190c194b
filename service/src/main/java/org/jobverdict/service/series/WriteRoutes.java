package org.jobverdict.service.series;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.jobverdict.service.access.Role.INGEST;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jobverdict.facts.series.line.Precision;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.database.DatabaseWatch;
import org.jobverdict.service.web.BodyMemory;
import org.jobverdict.service.web.InfluxPaths;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jobverdict.service.web.WholeBodies;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** As much of InfluxDB's API as its writers need. */
@RestController
@Tag(name = "Series")
class WriteRoutes {
  /** InfluxDB's own limit. */
  static final int MAX_BYTES = 25_000_000;

  private static final Pattern CREATE = Pattern.compile("(?is)\\s*create\\s+database\\s.+");

  private final WholeBodies bodies;
  private final SeriesStore store;
  private final WriteStatus status;
  private final DatabaseWatch database;
  private final Function<String, SeriesMapping> mappings;
  private final Clock clock;

  private record Outcome(Set<String> nodes, List<String> complaints) {}

  WriteRoutes(
      SeriesStore store,
      WriteStatus status,
      DatabaseWatch database,
      Environment configuration,
      BodyMemory memory,
      Clock clock) {
    this.bodies = new WholeBodies(memory, "write", MAX_BYTES, "send smaller batches");
    this.store = store;
    this.status = status;
    this.database = database;
    this.mappings = SeriesMapping.configured(configuration);
    this.clock = clock;
  }

  @PostMapping({InfluxPaths.WRITE, InfluxPaths.WRITE_V2})
  @Allow(INGEST)
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @Operation(
      summary = "Stores series in line protocol, as InfluxDB does",
      requestBody =
          @RequestBody(
              content = @Content(mediaType = "text/plain", schema = @Schema(type = "string"))))
  @Parameters("db bucket precision")
  Mono<Void> write(ServerHttpRequest request) {
    // Parameters that are not known are passed over, since a refusal would cost the batch.
    Map<String, String> parameters = request.getQueryParams().toSingleValueMap();
    String name = parameters.getOrDefault("bucket", parameters.get("db"));
    if (name == null) {
      throw Refusal.badRequest("The parameter bucket or db must name the cluster.");
    }
    String cluster = name.split("/", 2)[0];
    Clusters.checkName(cluster);
    String word = requireNonNullElse(parameters.get("precision"), "");
    BiFunction<byte[], LongConsumer, Lines> reading =
        (body, memory) ->
            new Lines(
                text(body, memory),
                mappings.apply(cluster),
                precision(word),
                new Batch(clock.instant(), memory));
    return database.guard(
        bodies
            .read(request, (body, memory) -> store(cluster, reading.apply(body, memory)))
            .onErrorResume(Refusal.class, refusal -> refuse(cluster, Set.of(), refusal))
            .flatMap(outcome -> answer(cluster, outcome)));
  }

  /** Other letters than ASCII's double a text, and other line ends than Unix's make copies. */
  private static String text(byte[] body, LongConsumer memory) {
    for (byte sign : body) {
      if (sign < 0 || sign == '\r') {
        memory.accept(5L * body.length);
        break;
      }
    }
    return new String(body, UTF_8);
  }

  private static TimeUnit precision(String word) {
    TimeUnit unit = Precision.of(word);
    if (unit == null) {
      throw Query.bad("precision", word, "is not one of ns, us, ms, s, m and h");
    }
    return unit;
  }

  private Mono<Outcome> store(String cluster, Lines lines) {
    return store
        .write(cluster, lines.batch(), lines.complaints())
        .delayUntil(complaints -> status.stored(cluster, lines.batch()))
        .map(complaints -> new Outcome(lines.batch().nodes(), complaints));
  }

  private Mono<Void> answer(String cluster, Outcome outcome) {
    if (outcome.complaints().isEmpty()) {
      return status.good(cluster, outcome.nodes());
    }
    // Telegraf would repeat for ever a batch whose answer quotes these words.
    String text = String.join("; ", outcome.complaints()).replace("database not found", "...");
    return refuse(
        cluster,
        outcome.nodes(),
        Refusal.badRequest("partial write: " + text + ". The rest was taken."));
  }

  /** Nobody reads the logs of a thousand senders, so the status of sources tells too. */
  private <T> Mono<T> refuse(String cluster, Set<String> nodes, Refusal refusal) {
    return status
        .bad(cluster, nodes, String.valueOf(refusal.getMessage()))
        .then(Mono.error(refusal));
  }

  @PostMapping(InfluxPaths.QUERY)
  @Allow(INGEST)
  @Operation(summary = "Agrees to CREATE DATABASE, which Telegraf sends first, and to nothing else")
  Mono<Map<String, Object>> query(ServerWebExchange exchange) {
    String inAddress = exchange.getRequest().getQueryParams().getFirst("q");
    return exchange
        .getFormData()
        .map(form -> agree(inAddress == null ? form.getFirst("q") : inAddress));
  }

  private static Map<String, Object> agree(@Nullable String statement) {
    if (statement == null || !CREATE.matcher(statement).matches()) {
      throw Refusal.badRequest(
          "Only q=CREATE DATABASE is answered here; a job's series are served with the job.");
    }
    return Map.of("results", List.of(Map.of("statement_id", 0)));
  }

  @GetMapping("/ping")
  @ResponseStatus(HttpStatus.NO_CONTENT)
  @SecurityRequirements
  @Operation(summary = "Answers 204 to anyone, as InfluxDB does")
  ResponseEntity<Void> ping() {
    return ResponseEntity.noContent().header("X-Influxdb-Version", "jobverdict").build();
  }
}
