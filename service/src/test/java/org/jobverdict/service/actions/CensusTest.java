package org.jobverdict.service.actions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.jobverdict.service.actions.Census.Count;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CensusTest {
  @ParameterizedTest
  @CsvSource({
    "0,0,false",
    "1,1,false",
    "2,2,true",
    "4,5,false",
    "5,9,true",
    "5,10,false",
    "500,1000,false",
    "501,1000,true"
  })
  void overHalfOfEnoughJobsOrAllOfAFewIsUnusual(int idle, int measured, boolean unusual) {
    assertThat(new Count(idle, measured).unusual(50, 5)).isEqualTo(unusual);
  }

  @Test
  void fewGpuJobsAreNotLostAmongManyOthers() {
    assertThat(new Census(new Count(0, 1000), new Count(8, 8)).alarm(50, 5))
        .contains("8 of 8", "GPU");
  }

  @Test
  void idleJobEndsNoAlarmBusyJobRaisesNoneAndUnmeasuredJobChangesNothing() {
    Random random = new Random(7);
    for (int i = 0; i < 2000; i++) {
      int measured = random.nextInt(40);
      Count count = new Count(random.nextInt(measured + 1), measured);
      int percent = 1 + random.nextInt(100);
      int least = 1 + random.nextInt(9);

      assertThat(count.plus(Double.NaN, 2)).isEqualTo(count);
      assertThat(count.unusual(100, least)).isFalse();
      assertThat(count.plus(0, 2).unusual(percent, least) || !count.unusual(percent, least))
          .isTrue();
      assertThat(count.unusual(percent, least) || !count.plus(2, 2).unusual(percent, least))
          .isTrue();
    }
  }
}
