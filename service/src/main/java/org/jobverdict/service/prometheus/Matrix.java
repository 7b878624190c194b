package org.jobverdict.service.prometheus;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jobverdict.service.remote.RemoteServer;
import org.jobverdict.service.remote.Samples;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/** The answer to a query for a range of samples. VictoriaMetrics adds isPartial. */
record Matrix(
    @Nullable String status,
    @Nullable String error,
    @Nullable List<String> warnings,
    @Nullable Boolean isPartial,
    @Nullable Data data) {
  /** One stored series. */
  record Row(Map<String, String> labels, Samples samples) {
    /** Empty for an absent label, as in PromQL. */
    String label(@Nullable String name) {
      return name == null ? "" : labels.getOrDefault(name, "");
    }
  }

  record Data(@Nullable String resultType, @Nullable List<@Nullable Result> result) {}

  record Result(
      @Nullable Map<String, String> metric,
      @JsonDeserialize(using = Pairs.class) @Nullable Samples values) {}

  static Mono<List<Row>> ask(RemoteServer server, String query, Instant time) {
    Map<String, String> form =
        Map.of("query", query, "time", time.toString(), "partial_response", "false");
    return server.ask(form, Matrix.class).map(answer -> answer.rows(server));
  }

  List<Row> rows(RemoteServer server) {
    if (error != null) {
      throw server.refusal(error);
    }
    if (warnings != null && !warnings.isEmpty()) {
      throw server.doubt(String.valueOf(warnings.get(0)));
    }
    if (Boolean.TRUE.equals(isPartial)) {
      throw server.doubt("it is marked as partial");
    }
    if (!"success".equals(status) || data == null || !"matrix".equals(data.resultType())) {
      throw server.nonsense();
    }
    List<@Nullable Result> results = data.result();
    return results == null
        ? List.of()
        : results.stream().map(result -> row(result, server)).toList();
  }

  private static Row row(@Nullable Result result, RemoteServer server) {
    if (result == null
        || result.metric() == null
        || result.metric().containsValue(null)
        || result.values() == null) {
      throw server.nonsense();
    }
    return new Row(result.metric(), result.values());
  }

  /** Reads [[seconds, "value"], ...] without an object for each sample. */
  static final class Pairs extends ValueDeserializer<Samples> {
    @Override
    public Samples deserialize(JsonParser json, DeserializationContext context) {
      Samples samples = new Samples();
      expect(json.isExpectedStartArrayToken(), context);
      while (json.nextToken() == JsonToken.START_ARRAY) {
        json.nextToken();
        long millis = Math.round(json.getDoubleValue() * 1000);
        expect(json.nextToken() == JsonToken.VALUE_STRING, context);
        String text = json.getString();
        try {
          samples.add(millis, text.endsWith("Inf") ? Double.NaN : Double.parseDouble(text));
        } catch (NumberFormatException e) {
          expect(false, context);
        }
        expect(json.nextToken() == JsonToken.END_ARRAY, context);
      }
      expect(json.currentToken() == JsonToken.END_ARRAY, context);
      return samples;
    }

    private static void expect(boolean holds, DeserializationContext context) {
      if (!holds) {
        context.reportInputMismatch(Samples.class, "not a list of samples");
      }
    }
  }
}
