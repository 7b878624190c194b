package org.jobverdict.facts.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostListTest {

  @Test
  void paddingAndSeveralBracketsAreKept() {
    assertThat(HostList.expand("a,r[1-2]n[099-100]-ib,c[9-10]"))
        .containsExactly("a", "r1n099-ib", "r1n100-ib", "r2n099-ib", "r2n100-ib", "c9", "c10");
  }

  @Test
  void randomRangesExpandToTheirHosts() {
    Random random = new Random(5);
    for (int round = 0; round < 500; round++) {
      StringJoiner list = new StringJoiner(",", "cn[", "]");
      List<String> hosts = new ArrayList<>();
      for (int ranges = 1 + random.nextInt(4); ranges > 0; ranges--) {
        int from = random.nextInt(990);
        int to = from + random.nextInt(9);
        list.add(from == to ? "%03d".formatted(from) : "%03d-%03d".formatted(from, to));
        for (int number = from; number <= to; number++) {
          hosts.add("cn%03d".formatted(number));
        }
      }

      assertThat(HostList.expand(list.toString())).isEqualTo(hosts);
      assertThat(HostList.count(list.toString())).isEqualTo(hosts.size());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n[1-",
        "n1]",
        "n[3-1]",
        "n[a]",
        "n[]",
        "a,,b",
        "a b",
        "n[1-999]m[1-999]",
        "n[0-999999999999999999]"
      })
  void aMalformedOrHugeListIsRefused(String list) {
    assertThatIllegalArgumentException().isThrownBy(() -> HostList.expand(list));
  }
}
