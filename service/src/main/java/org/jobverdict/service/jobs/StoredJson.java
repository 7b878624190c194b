package org.jobverdict.service.jobs;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * The JSON in the table of jobs. Records are stored under the names of their components, so a
 * component may be added, if it may be null, but never renamed.
 */
final class StoredJson {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();
  private static final ObjectReader RECORDS = JSON.readerForListOf(JobRecord.class);
  private static final ObjectReader TEXTS =
      JSON.readerFor(new TypeReference<Map<String, String>>() {});

  private StoredJson() {}

  static String write(Object value) {
    return JSON.writeValueAsString(value);
  }

  static List<JobRecord> records(String json) {
    return RECORDS.readValue(json);
  }

  static Map<String, String> texts(String json) {
    return json.equals("{}") ? Map.of() : TEXTS.readValue(json);
  }

  /** The verdict as it was given, whatever the rules say now. */
  static Verdict verdict(StoredRun run) {
    Findings found = JSON.readValue(run.verdictJson(), Findings.class);
    Conclusion main =
        found.conclusions().stream()
            .filter(each -> each.id().equals(found.conclusion()))
            .findFirst()
            .orElse(null);
    return new Verdict(
        facts(run.job(), found.energy()),
        found.usage(),
        found.atMost(),
        found.outcome(),
        main,
        found.conclusions(),
        found.indicators(),
        found.tags(),
        found.excuse(),
        found.incidents(),
        found.missing(),
        found.ruleErrors(),
        found.waste(),
        found.ruleSet());
  }

  /** A verdict takes its energy from the facts, and the records lack what series showed. */
  private static JobFacts facts(JobRecord job, Verdict.@Nullable Energy energy) {
    JobFacts facts = JobFacts.of(job);
    List<Metric> given = new ArrayList<>();
    if (energy != null && energy.kwh() != null) {
      given.add(Metric.average(MetricNames.ENERGY, energy.kwh(), Metric.SERIES));
    }
    if (energy != null && energy.gpuKwh() != null) {
      given.add(Metric.average(MetricNames.GPU_ENERGY, energy.gpuKwh(), Metric.SERIES));
    }
    return new JobFacts(job, facts.job(), given, List.of(), facts.needsGpuMetric());
  }

  private record Findings(
      Verdict.Usage usage,
      List<String> atMost,
      Outcome outcome,
      @Nullable String conclusion,
      List<Conclusion> conclusions,
      List<Indicator> indicators,
      List<String> tags,
      Verdict.@Nullable Excuse excuse,
      List<Incident> incidents,
      List<String> missing,
      List<Verdict.Failure> ruleErrors,
      Verdict.Waste waste,
      Verdict.@Nullable Energy energy,
      String ruleSet) {}
}
