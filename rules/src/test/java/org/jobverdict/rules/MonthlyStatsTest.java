package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jobverdict.rules.stats.Measure;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.MonthlyStats;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.rules.verdict.Conclusion;
import org.junit.jupiter.api.Test;

class MonthlyStatsTest {
  private static final RuleSet BUILT_IN = Fixtures.compile(RuleFiles.builtIn());
  private static final String IN_MARCH = "user: u1, end: '2026-03-10T00:00:00Z', ";

  private static List<MonthlyStat> months(RuleSet rules, Scope scope, String zone, String... jobs) {
    MonthlyStats months = new MonthlyStats(scope, ZoneId.of(zone));
    Arrays.stream(jobs).map(Fixtures::job).map(rules::judge).forEach(months::add);
    return months.all();
  }

  private static MonthlyStat march(RuleSet rules, String... jobs) {
    String[] dated = Arrays.stream(jobs).map(job -> IN_MARCH + job).toArray(String[]::new);
    List<MonthlyStat> months = months(rules, Scope.USER, "UTC", dated);
    assertThat(months).hasSize(1);
    return months.get(0);
  }

  @Test
  void aMonthHasEveryField() {
    MonthlyStat month =
        march(
            BUILT_IN,
            "cores: 10, metrics: {cpu: 95}",
            "cores: 8, gpus: 2, metrics: {cpu: 75, gpu: 0}",
            "cores: 6, gpus: 1, state: NODE_FAIL, metrics: {cpu: 75, gpu: 0}",
            "cores: 100, gpus: 4, elapsedSeconds: 100");

    assertThat(month.row().json())
        .isEqualToIgnoringWhitespace(
            """
            {"cluster": "default", "user": "u1", "month": "2026-03",
             "jobs": 4, "judgedJobs": 3, "inefficientJobs": 1,
             "efficientJobs": 1, "excusedJobs": 1, "unknownJobs": 1,
             "launchErrorJobs": 0, "interactiveJobs": 0, "lowCpuJobs": 0, "lowGpuJobs": 1,
             "jupyterJobs": 0, "nonParallelJobs": 0, "otherProblemJobs": 0,
             "cpuCores": 124, "judgedCpuCores": 24, "inefficientCpuCores": 8,
             "cpuSeconds": 96400, "judgedCpuSeconds": 86400, "inefficientCpuSeconds": 28800,
             "gpus": 7, "judgedGpus": 3, "inefficientGpus": 2,
             "gpuSeconds": 11200, "judgedGpuSeconds": 10800, "inefficientGpuSeconds": 7200,
             "wasteCoreHours": 2.0, "wasteGpuHours": 2.0,
             "efficientJobsPercent": 66.666667, "efficientCpuCoresPercent": 66.666667,
             "efficientCpuTimePercent": 66.666667, "efficientGpusPercent": 33.333333,
             "efficientGpuTimePercent": 33.333333}
            """);
  }

  @Test
  void aPercentageIsNullWhereNothingOfItsKindWasJudged() {
    UserStat stat = march(BUILT_IN, "cores: 4, metrics: {cpu: 95}", "cores: 4, gpus: 1").stat();

    assertThat(stat.get(Sum.GPUS)).isEqualByComparingTo("1");
    assertThat(stat.efficientPercent(Measure.GPUS)).isNull();
    assertThat(stat.efficientPercent(Measure.JOBS)).isEqualByComparingTo("100");
  }

  @Test
  void eachCategoryHasASumOfItsOwn() {
    List<String> fields =
        List.of(
            "launchErrorJobs",
            "interactiveJobs",
            "lowCpuJobs",
            "lowGpuJobs",
            "jupyterJobs",
            "nonParallelJobs",
            "otherProblemJobs");
    assertThat(Conclusion.CATEGORIES).hasSameSizeAs(fields);
    for (int i = 0; i < fields.size(); i++) {
      String annotations =
          "@title(\"t\") @priority(1) @kind(\"problem\") @category(\""
              + Conclusion.CATEGORIES.get(i)
              + "\")";
      UserStat stat =
          march(Fixtures.compile(Fixtures.problem("p", annotations, "Job()")), "").stat();

      assertThat(
              Arrays.stream(Sum.values()).filter(sum -> stat.get(sum).signum() > 0).map(Sum::field))
          .containsExactly("jobs", "judgedJobs", "inefficientJobs", fields.get(i));
    }
  }

  @Test
  void theZoneDecidesTheMonth() {
    String[] jobs = {"end: '2026-03-31T21:59:59Z'", "start: '2026-03-31T21:00:00Z'"};

    assertThat(months(BUILT_IN, Scope.CLUSTER, "UTC", jobs))
        .map(row -> row.month().toString())
        .containsExactly("2026-03");
    assertThat(months(BUILT_IN, Scope.CLUSTER, "Europe/Berlin", jobs))
        .map(row -> row.month().toString())
        .containsExactly("2026-03", "2026-04");
  }

  @Test
  void jobsThatDidNotRunAndEndAreLeftOut() {
    assertThat(
            months(
                BUILT_IN,
                Scope.CLUSTER,
                "UTC",
                "state: RUNNING, start: '2026-03-01T00:00:00Z'",
                IN_MARCH + "state: PENDING, elapsedSeconds: 0",
                "cores: 1"))
        .isEmpty();
  }

  @Test
  void aJobOfNoUserCountsForItsAccountAndCluster() {
    String[] jobs = {IN_MARCH + "user: null, account: a", IN_MARCH + "user: '', account: a"};

    assertThat(months(BUILT_IN, Scope.USER, "UTC", jobs)).isEmpty();
    for (Scope scope : List.of(Scope.ACCOUNT, Scope.CLUSTER)) {
      assertThat(months(BUILT_IN, scope, "UTC", jobs))
          .map(row -> row.stat().get(Sum.JOBS))
          .containsExactly(BigDecimal.valueOf(2));
    }
  }

  @Test
  void sumsPastTheRangeOfALongStayExact() {
    String[] jobs = new String[100];
    Arrays.fill(jobs, "cores: 999999999, elapsedSeconds: 99999999");

    assertThat(march(BUILT_IN, jobs).row().json()).contains("\"cpuSeconds\":9999999890000000100,");
  }

  @Test
  void aNameIsNoFormulaInCsv() {
    assertThat(march(BUILT_IN, "user: '=1+1,x'").row().csv())
        .startsWith("default,\"'=1+1,x\",2026-03,1,0,")
        .endsWith(",0,0,,,,,");
  }
}
