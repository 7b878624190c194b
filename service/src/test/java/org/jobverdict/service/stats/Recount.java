package org.jobverdict.service.stats;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jobverdict.service.Api;
import tools.jackson.databind.JsonNode;

/**
 * Statistics worked out from served verdicts in the plainest way, with none of the product's code.
 */
final class Recount {
  static final Map<String, String> CATEGORIES =
      Map.of(
          "launch-error", "launchErrorJobs",
          "interactive", "interactiveJobs",
          "low-cpu", "lowCpuJobs",
          "low-gpu", "lowGpuJobs",
          "jupyter", "jupyterJobs",
          "non-parallel", "nonParallelJobs",
          "other", "otherProblemJobs");

  private final List<JsonNode> jobs;
  private final Map<String, String> figures = new TreeMap<>();

  private Recount(List<JsonNode> jobs) {
    this.jobs = jobs;
  }

  /** Those that ran and ended. */
  static List<JsonNode> counted(List<String> verdicts) {
    return verdicts.stream()
        .map(Api.JSON::readTree)
        .filter(job -> !List.of("PENDING", "RUNNING").contains(job.get("state").asString()))
        .filter(job -> !job.get("missing").toString().contains("not-started"))
        .toList();
  }

  static Instant end(JsonNode job) {
    return job.hasNonNull("end")
        ? Instant.parse(job.get("end").asString())
        : Instant.parse(job.get("start").asString())
            .plusSeconds(job.get("elapsedSeconds").asLong());
  }

  /** By the value of a field and the month, as in "al 2026-03". */
  static Map<String, Map<String, String>> months(List<JsonNode> jobs, String field, ZoneId zone) {
    return jobs.stream()
        .filter(job -> job.hasNonNull(field))
        .collect(
            Collectors.groupingBy(
                job -> job.get(field).asString() + " " + YearMonth.from(end(job).atZone(zone)),
                TreeMap::new,
                Collectors.collectingAndThen(Collectors.toList(), Recount::of)));
  }

  static Map<String, String> of(List<JsonNode> jobs) {
    Recount all = new Recount(jobs);
    all.measure("Jobs", "Jobs", job -> BigDecimal.ONE);
    all.measure("CpuCores", "CpuCores", job -> number(job, "/cores"));
    all.measure(
        "CpuSeconds",
        "CpuTime",
        job -> number(job, "/cores").multiply(number(job, "/elapsedSeconds")));
    all.measure("Gpus", "Gpus", job -> number(job, "/gpus"));
    all.measure(
        "GpuSeconds",
        "GpuTime",
        job -> number(job, "/gpus").multiply(number(job, "/elapsedSeconds")));
    for (String outcome : List.of("efficient", "excused", "unknown")) {
      all.sum(outcome + "Jobs", is(outcome), job -> BigDecimal.ONE);
    }
    CATEGORIES.forEach(
        (category, field) ->
            all.sum(
                field,
                is("inefficient").and(job -> category(job).equals(category)),
                job -> BigDecimal.ONE));
    all.sum("wasteCoreHours", job -> true, job -> number(job, "/waste/coreHours"));
    all.sum("wasteGpuHours", job -> true, job -> number(job, "/waste/gpuHours"));
    return all.figures;
  }

  /** The numbers of a served row, spelt as {@link #of} spells them. */
  static Map<String, String> figuresIn(JsonNode row) {
    Map<String, String> figures = new TreeMap<>();
    row.properties().stream()
        .filter(field -> field.getValue().isNumber())
        .forEach(field -> figures.put(field.getKey(), plain(field.getValue().decimalValue())));
    return figures;
  }

  private void measure(String name, String percentName, Function<JsonNode, BigDecimal> amount) {
    sum(Character.toLowerCase(name.charAt(0)) + name.substring(1), job -> true, amount);
    BigDecimal judged = sum("judged" + name, is("unknown").negate(), amount);
    BigDecimal inefficient = sum("inefficient" + name, is("inefficient"), amount);
    if (judged.signum() > 0) {
      BigDecimal share =
          BigDecimal.ONE.subtract(inefficient.divide(judged, 30, RoundingMode.HALF_UP));
      figures.put(
          "efficient" + percentName + "Percent",
          plain(share.scaleByPowerOfTen(2).setScale(6, RoundingMode.HALF_UP)));
    }
  }

  private BigDecimal sum(
      String name, Predicate<JsonNode> which, Function<JsonNode, BigDecimal> amount) {
    BigDecimal sum =
        jobs.stream().filter(which).map(amount).reduce(BigDecimal.ZERO, BigDecimal::add);
    figures.put(name, plain(sum));
    return sum;
  }

  private static Predicate<JsonNode> is(String outcome) {
    return job -> job.get("outcome").asString().equals(outcome);
  }

  private static String category(JsonNode job) {
    return job.get("conclusions")
        .valueStream()
        .filter(conclusion -> conclusion.get("id").equals(job.get("conclusion")))
        .findFirst()
        .orElseThrow()
        .get("category")
        .asString();
  }

  private static BigDecimal number(JsonNode job, String path) {
    return job.at(path).isNull() ? BigDecimal.ZERO : job.at(path).decimalValue();
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
