package org.jobverdict.facts.cockpit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.facts.json.Fields;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;

/** A job's data.json. It may come before the job's meta.json, so its samples are held, packed. */
final class Data {
  /** 128 MiB, or a day of 20 metrics on 1,000 nodes; but at most an eighth of the heap. */
  private static final long MAX_SAMPLES =
      Math.min(32_000_000, Runtime.getRuntime().maxMemory() / 8 / Float.BYTES);

  /** Nearly two years of minutes. */
  private static final int MAX_SAMPLES_OF_A_SERIES = 1_000_000;

  private static final int MAX_METRICS = 200;

  /** What a series or a scope costs beside its samples, here and in its reduction. */
  private static final int OVERHEAD = 128;

  private static final int MAX_NAME = 255;
  static final Map<String, Double> PREFIXES =
      Map.ofEntries(
          Map.entry("", 1.0),
          Map.entry("m", 1e-3),
          Map.entry("k", 1e3),
          Map.entry("K", 1e3),
          Map.entry("M", 1e6),
          Map.entry("G", 1e9),
          Map.entry("T", 1e12),
          Map.entry("P", 1e15),
          Map.entry("E", 1e18),
          Map.entry("Ki", 0x1p10),
          Map.entry("Mi", 0x1p20),
          Map.entry("Gi", 0x1p30),
          Map.entry("Ti", 0x1p40));

  /** One series; a lost sample is NaN. */
  static final class Samples {
    String host = "";
    String id = "";
    float[] values = {};
  }

  /** The series of one metric at one scope, such as node or core. */
  static final class Scope {
    final List<Samples> series = new ArrayList<>();
    int step;

    /** To the unit without a prefix. */
    double factor = 1;
  }

  /** By metric and scope. */
  final Map<String, Map<String, Scope>> metrics = new TreeMap<>();

  private final JsonParser parser;
  private int held;

  private Data(JsonParser parser) {
    this.parser = parser;
  }

  /** Reads the object at which the parser stands. */
  static Data read(JsonParser parser) {
    Data data = new Data(parser);
    data.expect(JsonToken.START_OBJECT, "an object of metrics");
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      try {
        data.metric(name);
      } catch (BadRecordException e) {
        throw e.in(BadRecordException.quote(name));
      }
    }
    return data;
  }

  private void metric(String name) {
    if (parser.nextToken() == JsonToken.VALUE_NULL) {
      return;
    }
    expect(JsonToken.START_OBJECT, "an object of scopes");
    for (String scope = parser.nextName(); scope != null; scope = parser.nextName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL || !Translation.reads(name, scope)) {
        parser.skipChildren();
      } else {
        hold(OVERHEAD + name.length());
        metrics.computeIfAbsent(name, each -> new TreeMap<>()).put(scope, scope());
      }
    }
    if (metrics.size() > MAX_METRICS) {
      throw new BadRecordException("there are more than the limit of 200 metrics");
    }
  }

  private Scope scope() {
    expect(JsonToken.START_OBJECT, "an object with a timestep and series");
    Scope scope = new Scope();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (key) {
        case "timestep" -> scope.step = Fields.count(scalar());
        case "unit" -> scope.factor = factor();
        case "series" -> {
          expect(JsonToken.START_ARRAY, "a list of series");
          while (parser.nextToken() != JsonToken.END_ARRAY) {
            scope.series.add(samples());
          }
        }
        default -> parser.skipChildren();
      }
    }
    if (scope.step == 0 && !scope.series.isEmpty()) {
      throw new BadRecordException("the timestep is missing");
    }
    return scope;
  }

  /** Only the prefix is believed: archives give "B/s" for bytes. Old ones write "GB". */
  private double factor() {
    if (parser.currentToken() == JsonToken.VALUE_STRING) {
      String unit = parser.getString();
      return PREFIXES.getOrDefault(unit.replaceFirst("(?:B|F|Flops|Hz|W)(?:/s)?$", ""), 1.0);
    }
    expect(JsonToken.START_OBJECT, "a unit");
    String prefix = "";
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL && key.equals("prefix")) {
        prefix = Fields.text(scalar());
      }
      parser.skipChildren();
    }
    Double factor = PREFIXES.get(prefix);
    if (factor == null) {
      throw BadRecordException.about(prefix, "is not the prefix of a unit");
    }
    return factor;
  }

  private Samples samples() {
    expect(JsonToken.START_OBJECT, "a series");
    hold(OVERHEAD);
    Samples samples = new Samples();
    for (String key = parser.nextName(); key != null; key = parser.nextName()) {
      if (parser.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      switch (key) {
        case "hostname" -> samples.host = name();
        case "id" -> samples.id = name();
        case "data" -> samples.values = values();
        default -> parser.skipChildren();
      }
    }
    if (samples.host.isEmpty()) {
      throw new BadRecordException("a series has no hostname");
    }
    return samples;
  }

  private String name() {
    String name = Fields.text(scalar());
    if (name.length() > MAX_NAME) {
      throw BadRecordException.about(name, "is longer than the limit of 255 characters");
    }
    return name;
  }

  private float[] values() {
    expect(JsonToken.START_ARRAY, "a list of samples");
    float[] values = new float[OVERHEAD];
    int size = 0;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      hold(1);
      if (size == MAX_SAMPLES_OF_A_SERIES) {
        throw new BadRecordException("a series has more than the limit of 1,000,000 samples");
      }
      if (size == values.length) {
        values = Arrays.copyOf(values, size + size / 2);
      }
      if (parser.currentToken() == JsonToken.VALUE_NULL) {
        values[size++] = Float.NaN;
      } else if (parser.currentToken().isNumeric()) {
        values[size++] = (float) parser.getDoubleValue();
      } else {
        throw BadRecordException.about(parser.getString(), "is neither a number nor null");
      }
    }
    return Arrays.copyOf(values, size);
  }

  private JsonNode scalar() {
    if (!parser.currentToken().isScalarValue()) {
      throw new BadRecordException("expected a text or a number");
    }
    return parser.readValueAsTree();
  }

  private void hold(int samples) {
    held += samples;
    if (held > MAX_SAMPLES) {
      throw new BadRecordException(
          String.format(
              Locale.ROOT,
              "there are more than the limit of %,d samples, which is lower with a heap under 1 GiB",
              MAX_SAMPLES));
    }
  }

  private void expect(@Nullable JsonToken token, String what) {
    if (parser.currentToken() != token) {
      throw new BadRecordException("expected " + what);
    }
  }
}
