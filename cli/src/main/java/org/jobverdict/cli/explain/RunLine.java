package org.jobverdict.cli.explain;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Comparator;
import java.util.Locale;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** As much of a verdict as a list shows, whether it was made here or by a service. */
public record RunLine(
    String cluster,
    String id,
    @Nullable String name,
    @Nullable String state,
    @Nullable Instant submit,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable Long elapsedSeconds,
    @Nullable Double cpuPercent,
    Outcome outcome,
    @Nullable String conclusion) {

  /** 8_2 comes before 8_10. */
  public static final Comparator<RunLine> BY_ID =
      Comparator.comparing(RunLine::cluster)
          .thenComparingInt(line -> line.id().length())
          .thenComparing(RunLine::id);

  public static final Comparator<RunLine> OLDEST_FIRST =
      Comparator.comparing(
          line -> requireNonNullElse(Known.first(line.submit(), line.start()), Instant.MIN));

  public static RunLine of(Verdict verdict) {
    JobRecord job = verdict.job();
    return new RunLine(
        job.cluster(),
        job.id(),
        job.name(),
        job.state() == null ? null : job.state().name(),
        job.submit(),
        job.start(),
        job.end(),
        job.elapsedSeconds(),
        verdict.usage().cpuPercent(),
        verdict.outcome(),
        verdict.conclusion() == null ? null : verdict.conclusion().id());
  }

  /** From a verdict as the API gives it. */
  public static RunLine of(JsonNode verdict) {
    JsonNode elapsed = verdict.path("elapsedSeconds");
    JsonNode cpu = verdict.path("usage").path("cpuPercent");
    return new RunLine(
        verdict.required("cluster").asString(),
        verdict.required("id").asString(),
        verdict.path("name").stringValue(null),
        verdict.path("state").stringValue(null),
        time(verdict.path("submit")),
        time(verdict.path("start")),
        time(verdict.path("end")),
        elapsed.isNumber() ? elapsed.asLong() : null,
        cpu.isNumber() ? cpu.asDouble() : null,
        Outcome.valueOf(verdict.required("outcome").asString().toUpperCase(Locale.ROOT)),
        verdict.path("conclusion").stringValue(null));
  }

  private static @Nullable Instant time(JsonNode time) {
    return time.isString() ? Instant.parse(time.asString()) : null;
  }

  /** Whether this is a task of the array, or a part of the heterogeneous job, of that number. */
  public boolean partOf(String number) {
    return Selection.partOf(number, id);
  }
}
