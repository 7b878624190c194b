package org.jobverdict.cli;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

/** The launcher keeps quiet about a failed rehearsal, and would only start more slowly. */
class RehearsalTest {
  @Test
  void everyCommandSucceeds() {
    assertThatCode(() -> Rehearsal.main(new String[0])).doesNotThrowAnyException();
  }
}
