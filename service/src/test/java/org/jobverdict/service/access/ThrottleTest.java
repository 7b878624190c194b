package org.jobverdict.service.access;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  private Instant now = Instant.EPOCH;

  private final Throttle throttle =
      new Throttle(2, ((java.time.InstantSource) () -> now).withZone(ZoneOffset.UTC), "Wait.");

  @Test
  void aKeyIsFreeAgainAMinuteAfterItsFirstWrongGuess() {
    throttle.wrong("key", "a");
    now = now.plusSeconds(59);
    throttle.wrong("key", "b");
    assertThatThrownBy(() -> throttle.check("key")).hasMessage("Wait.");
    now = now.plusSeconds(1);
    throttle.wrong("key", "c");
    throttle.wrong("key", "d");
    assertThatThrownBy(() -> throttle.wrong("key", "e")).hasMessage("Wait.");
  }
}
