package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatsTest {
  private static final String HEADER =
      "JobID|User|Account|State|End|Elapsed|NCPUS|AllocTRES|TotalCPU\n";
  private static final String JOBS =
      HEADER
          + """
          1|bo|physics|COMPLETED|2026-03-31T21:59:59Z|10:00:00|10|cpu=10|1-01:00:00
          2|bo|physics|COMPLETED|2026-03-31T22:00:00Z|10:00:00|10|cpu=10|4-00:00:00
          3|al|physics|COMPLETED|2026-03-02T10:00:00Z|10:00:00|30|cpu=30|12-00:00:00
          4|al|physics|PENDING|Unknown|00:00:00|30||00:00:00
          """;

  private static Run stats(String input, String flags) {
    return Run.piping(input, (Object[]) ("stats - " + flags).strip().split(" ", -1));
  }

  private static List<String> rows(String flags, String name) {
    return stats(JOBS, "--format json " + flags).verdicts().stream()
        .map(row -> summary(row, name))
        .toList();
  }

  private static String summary(JsonNode row, String name) {
    return row.get(name).asString() + " " + row.get("month").asString() + " " + row.get("jobs");
  }

  @Test
  void eachUserHasARowForEachMonthInTheZone() {
    assertThat(rows("--timezone UTC", "user")).containsExactly("al 2026-03 1", "bo 2026-03 2");
    assertThat(rows("--timezone Europe/Berlin", "user"))
        .containsExactly("al 2026-03 1", "bo 2026-03 1", "bo 2026-04 1");
  }

  @Test
  void rowsCanBeByAccountOrClusterAndOfOneUser() {
    assertThat(rows("--timezone UTC --by account", "account")).containsExactly("physics 2026-03 3");
    assertThat(rows("--timezone UTC --by cluster --cluster c1", "cluster"))
        .containsExactly("c1 2026-03 3");
    assertThat(rows("--timezone UTC --by account --user al", "account"))
        .containsExactly("physics 2026-03 1");
  }

  @Test
  void theTableShowsTheMainFigures() {
    Run run = stats(JOBS, "--timezone UTC");

    assertThat(run.status()).isZero();
    assertThat(run.err()).isEmpty();
    assertThat(run.words())
        .contains("al 2026-03 1 0 0 300 0 100 %", "bo 2026-03 2 1 0 200 75 50 %");
  }

  @Test
  void csvHasTheFieldsOfJson() {
    List<String> lines = stats(JOBS, "--timezone UTC --format csv").out().lines().toList();

    assertThat(lines).hasSize(3);
    assertThat(lines.get(0))
        .isEqualTo(
            String.join(",", stats(JOBS, "--format json").verdicts().get(0).propertyNames()));
    assertThat(lines.get(2)).startsWith("default,bo,2026-03,2,2,1,1,").endsWith(",75,0,50,50,50,,");
  }

  @Test
  void aNameCannotSteerTheTerminal() {
    for (String format : List.of("table", "json", "csv")) {
      assertThat(stats(JOBS.replace("|al|", "|a\u202el|"), "--format " + format).out())
          .contains("a\\u202el");
    }
  }

  @Test
  void jobsWithoutAnEndOrAUserAreReported() {
    Run undated = stats(Run.HEADER + Run.row(1, "al", 5), "");
    Run nameless = stats(JOBS.replace("|bo|", "||"), "");

    assertThat(undated.out()).isEmpty();
    assertThat(undated.err()).contains("left out 1 job with no end time");
    assertThat(nameless.err()).contains("left out 2 jobs with no user");
    assertThat(stats(JOBS, "--user cy").err()).contains("no job of \"cy\"");
  }

  @Test
  void theExitStatusIsThatOfEvaluate() {
    Run partly =
        stats(
            JOBS + "5|al|physics|COMPLETED|soon|10:00:00|1|cpu=1|01:00:00\n",
            "--timezone UTC --format json");

    assertThat(partly.status()).isEqualTo(1);
    assertThat(partly.verdicts()).hasSize(2);
    assertThat(stats(HEADER, "").status()).isZero();
    assertThat(Run.of("stats", "no-such-file").status()).isEqualTo(2);
    assertThat(stats(JOBS, "--by planet").status()).isEqualTo(2);
  }
}
