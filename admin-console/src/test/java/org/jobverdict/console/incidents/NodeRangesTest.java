package org.jobverdict.console.incidents;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jobverdict.console.frame.Link;
import org.jobverdict.facts.job.HostList;
import org.junit.jupiter.api.Test;

class NodeRangesTest {
  /** Names that differ in stem, padding and suffix, and often run on. */
  static Set<String> names(Random random) {
    List<String> forms = List.of("cn%d", "cn%02d", "cn%03d", "r1n%d", "r2n%d-ib", "%d", "login");
    Set<String> names = new HashSet<>();
    for (int i = random.nextInt(60); i >= 0; i--) {
      int number = random.nextInt(13) + (random.nextBoolean() ? 0 : 95);
      names.add(forms.get(random.nextInt(forms.size())).formatted(number));
    }
    return names;
  }

  @Test
  void numbersThatRunOnBecomeARange() {
    assertThat(NodeRanges.of(List.of("login", "cn07", "cn02", "cn01", "g10", "g9", "r1n5-ib")))
        .isEqualTo("cn[01-02,07],g[9-10],login,r1n5-ib");
  }

  @Test
  void aListExpandsToTheNamesThatItWasMadeOf() {
    Random random = new Random(8);
    for (int i = 0; i < 500; i++) {
      Set<String> names = names(random);
      assertThat(HostList.expand(NodeRanges.of(names))).containsExactlyInAnyOrderElementsOf(names);
    }
  }

  @Test
  void scatteredNodesGetNoLinkThatTheServerWouldRefuse() {
    List<String> everyOther = IntStream.range(0, 5000).mapToObj(i -> "cn" + 2 * i).toList();
    assertThat(NodeRanges.in(Link.to("/a"), "nodes", everyOther)).isNull();
  }
}
