package org.jobverdict.service.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the inputs of the fuzz targets. It needs no Jazzer, so it runs wherever Java does. */
class KeptInputsTest {
  static List<Path> inputs() throws IOException {
    List<Path> inputs = new ArrayList<>();
    for (String target : new TreeSet<>(Targets.ALL.keySet())) {
      inputs.addAll(Targets.inputs(target));
    }
    return inputs;
  }

  @ParameterizedTest
  @MethodSource("inputs")
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aSampleIsAcceptedAndNoInputThrows(Path input) throws Exception {
    Target target = Targets.ALL.get(input.getParent().getFileName().toString());

    boolean accepted = target.accepts(Files.readAllBytes(input));

    if (Targets.isSample(input)) {
      assertThat(accepted).as("%s is accepted", input).isTrue();
    }
  }

  @Test
  void eachFolderHasATargetAndASample() throws IOException {
    assertThat(Targets.INPUTS.toFile().list())
        .containsExactlyInAnyOrderElementsOf(Targets.ALL.keySet());
    for (String target : Targets.ALL.keySet()) {
      assertThat(Targets.inputs(target)).anyMatch(Targets::isSample);
    }
  }
}
