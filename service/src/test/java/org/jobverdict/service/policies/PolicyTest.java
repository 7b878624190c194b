package org.jobverdict.service.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.service.web.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyTest {
  private static JobRecord.Builder job() {
    JobRecord.Builder job = JobRecord.builder("a", "1");
    job.user = "a";
    job.account = "a";
    job.qos = "a";
    job.partition = "a";
    job.elapsedSeconds = 3600L;
    return job;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'clusters': ['a', 'b'], 'partitions': ['a'] | true
      'clusters': ['b']                           | false
      'partitions': ['b']                         | false
      'minimumRunTime': '3600s'                   | true
      'minimumRunTime': '3601s'                   | false
      'enabled': false                            | false
      'exempt': {'users': ['A']}                  | false
      'exempt': {'accounts': ['a']}               | false
      'exempt': {'qos': ['a']}                    | false
      'exempt': {'users': ['aa'], 'qos': ['b']}   | true
      'exempt': {'reservations': ['a']}           | true
      """)
  void eachTermAloneDecidesWhetherAJobIsCovered(String terms, boolean covered) {
    assertThat(Terms.of(terms).covers(job().build())).isEqualTo(covered);
  }

  @Test
  void jobThatMayBeExemptIsLeftAlone() {
    JobRecord.Builder job = job();
    job.qos = null;
    job.partition = null;
    job.reservation = "course";

    assertThat(Terms.of("").covers(job.build())).isTrue();
    assertThat(Terms.of("'exempt': {'qos': ['long']}").covers(job.build())).isFalse();
    assertThat(Terms.of("'exempt': {'reservations': ['course']}").covers(job.build())).isFalse();
    assertThat(Terms.of("'partitions': ['a']").covers(job.build())).isFalse();
    job.user = null;
    assertThat(Terms.of("").covers(job.build())).isFalse();
  }

  @Test
  void policyThatIsNoHarsherCoversNoOtherJob() {
    Random random = new Random(7);
    List<Policy> policies = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      policies.add(
          Terms.of(
              "'clusters': %s, 'partitions': %s, 'exempt': {'users': %s}, 'minimumRunTime': '%dh'"
                  .formatted(names(random), names(random), names(random), random.nextInt(3))));
    }
    JobRecord job = job().build();
    int milder = 0;
    for (Policy before : policies) {
      for (Policy after : policies) {
        if (after.noHarsherThan(before) && after.covers(job)) {
          milder++;
          assertThat(before.covers(job)).as("%s after %s", after, before).isTrue();
        }
      }
    }
    assertThat(milder).isGreaterThan(policies.size());
  }

  private static String names(Random random) {
    return Stream.of("'a'", "'b'")
        .filter(name -> random.nextBoolean())
        .collect(Collectors.joining(",", "[", "]"));
  }

  @Test
  void timesAreReadInBothSpellingsUpToTheirLimits() {
    Random random = new Random(7);
    long longest = Duration.ofDays(30).toSeconds();
    for (int i = 0; i < 200; i++) {
      Duration time = Duration.ofSeconds(i == 0 ? longest : 1 + random.nextLong(longest));
      Policy policy = Terms.of("'grace': '%s', 'window': '%ds'".formatted(time, time.toSeconds()));
      assertThat(policy.grace()).isEqualTo(policy.window()).isEqualTo(time);
    }
    for (String bad :
        List.of("30", "0s", "-1h", "31d", "1500ms", "1:00:00", "9".repeat(18) + "d")) {
      assertThatThrownBy(() -> Terms.of("'grace': '" + bad + "'"))
          .isInstanceOf(Refusal.class)
          .hasMessageStartingWith("grace: ");
    }
  }
}
