package org.jobverdict.console.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jobverdict.console.frame.Api;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobFiguresTest {
  @Test
  void theGrafanaLinkRepeatsNodesAndEncodesValues() {
    JobRecord.Builder job = JobRecord.builder("a", "7+0");
    job.user = "x&y={node}$1";
    job.nodeList = "n[1-2]";
    job.state = JobState.RUNNING;
    Grafana grafana =
        new Grafana(
            "https://g.invalid/{cluster}?n={node}&l={nodes}&u={user}&j={rawId}&from={from}&to={to}");
    assertThat(grafana.link(job.build())).isNull();

    job.start = Instant.ofEpochSecond(5);

    assertThat(grafana.link(job.build()))
        .isEqualTo(
            "https://g.invalid/a?n=n1&n=n2&l=n%5B1-2%5D&u=x%26y%3D%7Bnode%7D%241&j=7%2B0&from=5000&to=now");
    assertThat(new Grafana("").link(job.build())).isNull();
    for (String wrong :
        List.of("javascript:alert(1)", "https://g.invalid/{job}", "https://g.invalid/{node}")) {
      assertThatThrownBy(() -> new Grafana(wrong)).hasMessageContaining("grafana-url");
    }
  }

  @Test
  void onlyDirectivesThatEndTheAdviceAreSetApart() {
    assertThat(Advice.of("Try: #SBATCH --nodes=1 --ntasks=1"))
        .isEqualTo(new Advice("Try:", "#SBATCH --nodes=1 --ntasks=1"));
    assertThat(Advice.of("Try\n#SBATCH --mem=1G\n#SBATCH -n1\n"))
        .isEqualTo(new Advice("Try", "#SBATCH --mem=1G\n#SBATCH -n1"));
    assertThat(Advice.of("Drop: #SBATCH --exclusive from the script.").paste()).isEmpty();
  }

  @Test
  void theTrendPoolsThreeMonthsAndLeavesOutWhatWasNotJudged() {
    NavigableMap<YearMonth, JsonNode> rows = new TreeMap<>();
    rows.put(YearMonth.of(2019, 12), month(1000, 1000));
    rows.put(YearMonth.of(2020, 1), month(100, 100));
    rows.put(YearMonth.of(2020, 3), month(300, 0));
    rows.put(YearMonth.of(2020, 4), month(0, 0));
    rows.put(YearMonth.of(2020, 6), month(200, 100));

    Year year = Year.latest(YearMonth.of(2026, 1), rows);

    assertThat(year.name()).isEqualTo("July 2019 to June 2020");
    assertThat(year.trends()).containsExactly(new Year.Trend("Core time", 75, 50));
    assertThat(year.trends().get(0).word()).isEqualTo("declining");
    assertThat(year.efficientPercent("GpuSeconds")).isNull();
    assertThat(year.position(ZonedDateTime.parse("2019-08-16T00:00Z"))).isEqualTo(1);
  }

  private static JsonNode month(int judged, int inefficient) {
    return Api.JSON.valueToTree(
        Map.of(
            "judgedCpuSeconds",
            judged,
            "inefficientCpuSeconds",
            inefficient,
            "judgedGpuSeconds",
            0,
            "inefficientGpuSeconds",
            0));
  }
}
