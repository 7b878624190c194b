package org.jobverdict.service.policies;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jobverdict.service.policies.Course.Sight;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CourseTest {
  private static final Duration ROUND = Duration.ofMinutes(10);
  private static final long HOUR = 3600;

  /** One letter for each hour of the run: Problem, None or Doubt. */
  @ParameterizedTest
  @CsvSource({
    "PPPPP, 1, 1, 3, false",
    "PPPPP, 2, 2, 2, false",
    "NNPPP, 1, 1, 1, false",
    "PNPNP, 1, 2, 0, false",
    "PDPPP, 1, 2, 1, false",
    "PPPPN, 1, 1, 3, true",
    "PPDDD, 1, 1, 3, false",
    "PP, 1, 1, 0, false",
    "P, 1, 0, 0, false"
  })
  void followsWarningsGraceAndRecovery(
      String hours, int asked, int warnings, long hoursCut, boolean resumed) {
    Course course =
        Course.of(Terms.of("'cancel': true, 'warnings': " + asked), hours.length() * HOUR, ROUND);
    while (!course.over()) {
      course.see(Sight.values()["PND".indexOf(hours.charAt((int) (course.next() / HOUR) - 1))]);
    }

    assertThat(course.warnings()).isEqualTo(warnings);
    assertThat(course.secondsCut()).isEqualTo(hoursCut * HOUR);
    assertThat(course.resumed()).isEqualTo(resumed);
  }

  @Test
  void graceEndsAtARoundOfTheWatch() {
    assertThat(
            Course.steady(Terms.of("'cancel': true, 'grace': '21m'"), 2 * HOUR, ROUND).secondsCut())
        .isEqualTo(1800);
  }

  @Test
  void policyThatOnlyWarnsCutsNothing() {
    Course course = Course.steady(Terms.of("'warnings': 2"), 100 * HOUR, ROUND);

    assertThat(course.warnings()).isEqualTo(2);
    assertThat(course.cancelled()).isFalse();
  }

  @Test
  void anyCourseKeepsItsBoundsAndCancelsOnlyAfterAnUnbrokenProblem() {
    Random random = new Random(7);
    int cancelled = 0;
    for (int i = 0; i < 2000; i++) {
      Policy policy =
          Terms.of(
              "'cancel': true, 'warnings': %d, 'grace': '%dm', 'window': '%dm', 'minimumRunTime': '%dm'"
                  .formatted(
                      1 + random.nextInt(2),
                      1 + random.nextInt(200),
                      1 + random.nextInt(200),
                      random.nextInt(200)));
      long run = 1 + random.nextInt(100_000);
      double problems = i % 4 == 0 ? 1 : random.nextDouble();
      Course course = Course.of(policy, run, ROUND);
      List<Long> looks = new ArrayList<>();
      long since = Long.MAX_VALUE;
      while (!course.over()) {
        looks.add(course.next());
        boolean shows = random.nextDouble() < problems;
        if (!course.cancelled()) {
          since = shows ? Math.min(since, course.next()) : Long.MAX_VALUE;
        }
        course.see(shows ? Sight.PROBLEM : Sight.values()[1 + random.nextInt(2)]);
      }

      assertThat(looks)
          .isSorted()
          .doesNotHaveDuplicates()
          .allMatch(at -> at >= policy.window().toSeconds() && at <= run);
      assertThat((long) looks.size()).isLessThanOrEqualTo(course.mostLooks());
      long steady = Course.steady(policy, run, ROUND).secondsCut();
      assertThat(course.secondsCut()).isBetween(problems == 1 ? steady : 0, steady);
      if (course.cancelled()) {
        cancelled++;
        assertThat(run - course.secondsCut() - since)
            .isGreaterThanOrEqualTo(policy.warnings() * policy.grace().toSeconds());
      }
    }
    assertThat(cancelled).isBetween(500, 1900);
  }
}
