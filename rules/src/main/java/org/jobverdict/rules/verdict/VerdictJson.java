package org.jobverdict.rules.verdict;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** Writes verdicts as JSON in UTF-8, one a line. An instance belongs to one thread. */
public final class VerdictJson implements AutoCloseable {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .rootValueSeparator((String) null)
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private final JsonGenerator json;

  /** A failure of the stream surfaces as Jackson's unchecked {@code JacksonIOException}. */
  public VerdictJson(OutputStream out) {
    json = JSON.createGenerator(ObjectWriteContext.empty(), out);
  }

  /** One verdict, without a line break. */
  public static String line(Verdict verdict) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (VerdictJson writer = new VerdictJson(out)) {
      writer.object(verdict);
    }
    return out.toString(StandardCharsets.UTF_8);
  }

  /** A {@link #line} with that JSON array as its actions, of which a verdict itself knows none. */
  public static String withActions(String line, String array) {
    // No text can hold this, since its quotation marks would be escaped.
    return line.replace("\"actions\":[]", "\"actions\":" + array);
  }

  /** Writes one verdict and a line feed. */
  public void write(Verdict verdict) {
    object(verdict);
    json.writeRaw('\n');
  }

  /** Flushes, and leaves the stream open. */
  @Override
  public void close() {
    json.close();
  }

  private void object(Verdict verdict) {
    json.writeStartObject();
    job(verdict.job());
    json.writeObjectPropertyStart("usage");
    decimal("cpuPercent", verdict.usage().cpuPercent());
    decimal("memoryPercent", verdict.usage().memoryPercent());
    decimal("gpuPercent", verdict.usage().gpuPercent());
    decimal("gpuMemoryPercent", verdict.usage().gpuMemoryPercent());
    json.writeEndObject();
    texts("atMost", verdict.atMost());
    text("outcome", verdict.outcome().word());
    text("conclusion", verdict.conclusion() == null ? null : verdict.conclusion().id());
    json.writeArrayPropertyStart("conclusions");
    verdict.conclusions().forEach(this::conclusion);
    json.writeEndArray();
    json.writeArrayPropertyStart("indicators");
    verdict.indicators().forEach(this::indicator);
    json.writeEndArray();
    texts("tags", verdict.tags());
    excuse(verdict.excuse());
    json.writeArrayPropertyStart("incidents");
    verdict.incidents().forEach(this::incident);
    json.writeEndArray();
    texts("actions", List.of());
    texts("missing", verdict.missing());
    json.writeArrayPropertyStart("ruleErrors");
    verdict.failures().forEach(this::failure);
    json.writeEndArray();
    json.writeObjectPropertyStart("waste");
    decimal("coreHours", verdict.waste().coreHours());
    decimal("gpuHours", verdict.waste().gpuHours());
    json.writeEndObject();
    Verdict.Energy energy = verdict.energy();
    if (energy != null) {
      json.writeObjectPropertyStart("energy");
      decimal("kwh", energy.kwh());
      decimal("gpuKwh", energy.gpuKwh());
      json.writeEndObject();
    }
    text("ruleSet", verdict.ruleSet());
    json.writeEndObject();
  }

  private void job(JobRecord job) {
    text("cluster", job.cluster());
    text("id", job.id());
    text("user", job.user());
    text("account", job.account());
    text("partition", job.partition());
    text("name", job.name());
    text("state", job.state() == null ? null : job.state().name());
    time("submit", job.submit());
    time("start", job.start());
    time("end", job.end());
    whole("elapsedSeconds", job.elapsedSeconds());
    whole("cores", job.cores());
    whole("gpus", job.gpus());
    texts("nodes", job.nodes());
  }

  private void conclusion(Conclusion conclusion) {
    json.writeStartObject();
    text("id", conclusion.id());
    text("kind", conclusion.kind().word());
    json.writeNumberProperty("priority", conclusion.priority());
    text("category", conclusion.category());
    text("title", conclusion.title());
    text("advice", conclusion.advice());
    json.writeEndObject();
  }

  private void indicator(Indicator indicator) {
    json.writeStartObject();
    text("id", indicator.id());
    decimal("level", Rounding.to(indicator.level(), 6));
    decimal("value", Rounding.to(indicator.value(), 6));
    threshold("low", indicator.low());
    threshold("high", indicator.high());
    json.writeEndObject();
  }

  private void excuse(Verdict.@Nullable Excuse excuse) {
    if (excuse == null) {
      json.writeNullProperty("excuse");
      return;
    }
    json.writeObjectPropertyStart("excuse");
    text("id", excuse.id());
    text("title", excuse.title());
    text("advice", excuse.advice());
    whole("incident", excuse.incident());
    json.writeEndObject();
  }

  private void incident(Incident incident) {
    json.writeStartObject();
    json.writeNumberProperty("id", incident.id());
    text("reason", incident.reason());
    text("group", incident.group());
    text("severity", incident.severity());
    text("title", incident.title());
    time("from", incident.from());
    time("to", incident.to());
    decimal("runShare", Rounding.to(incident.runShare(), 6));
    decimal("nodeShare", Rounding.to(incident.nodeShare(), 6));
    json.writeBooleanProperty("coversEnd", incident.coversEnd());
    json.writeBooleanProperty("wholeCluster", incident.wholeCluster());
    json.writeEndObject();
  }

  private void failure(Verdict.Failure failure) {
    json.writeStartObject();
    text("rule", failure.rule());
    text("message", failure.message());
    json.writeEndObject();
  }

  private void text(String name, @Nullable String value) {
    json.writeStringProperty(name, value);
  }

  private void texts(String name, List<String> values) {
    json.writeArrayPropertyStart(name);
    for (String value : values) {
      json.writeString(value);
    }
    json.writeEndArray();
  }

  private void time(String name, @Nullable Instant value) {
    text(name, value == null ? null : IsoTime.of(value));
  }

  private void whole(String name, @Nullable Number value) {
    if (value == null) {
      json.writeNullProperty(name);
    } else {
      json.writeNumberProperty(name, value.longValue());
    }
  }

  private void threshold(String name, double value) {
    if (value == (double) (long) value) {
      json.writeNumberProperty(name, (long) value);
    } else {
      decimal(name, value);
    }
  }

  private void decimal(String name, @Nullable Double value) {
    json.writeName(name);
    if (value == null || !Double.isFinite(value)) {
      json.writeNull();
    } else if (value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)) {
      json.writeNumber(value);
    } else {
      // Outside that range Java would write an exponent, which people and awk read badly.
      json.writeNumber(BigDecimal.valueOf(value).stripTrailingZeros().toPlainString());
    }
  }
}
