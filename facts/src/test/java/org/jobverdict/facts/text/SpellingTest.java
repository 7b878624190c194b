package org.jobverdict.facts.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpellingTest {
  @Test
  void ofEquallyCloseNamesTheOneNearestInLengthIsSuggested() {
    List<String> names = List.of("gpuIdsKnown", "gpuModel", "gpus");

    assertThat(Spelling.suggestion("gpu", names)).isEqualTo(" Did you mean \"gpus\"?");
    assertThat(Spelling.suggestion("gpuId", names)).isEqualTo(" Did you mean \"gpuIdsKnown\"?");
    assertThat(Spelling.suggestion("nodes", names)).isEmpty();
  }
}
