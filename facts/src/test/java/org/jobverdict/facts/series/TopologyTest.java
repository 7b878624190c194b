package org.jobverdict.facts.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.jobverdict.facts.job.HostList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TopologyTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SwitchName=a Nodes=n[1-4]\nSwitchName=b Nodes=n[5-6]\nSwitchName=top Switches=a,b\n",
        "\uFEFF# leaves\r\n switchname = a\tNODES=\"n[1-4]\" # rack 1\r\n\r\nSwitchName=b Nodes=n5,n6",
        "SwitchName=a \\\n  Nodes=n[1-4]\nSwitchName=b Nodes=n[5-6] \\",
        "$ scontrol show topology\nSwitchName=top Level=1 LinkSpeed=1 Nodes=n[1-6] Switches=a,b\n"
            + "SwitchName=a Level=0 LinkSpeed=1 Nodes=n[1-4]\nSwitchName=b Level=0 Nodes=n[5-6]",
        "BlockName=a Nodes=n[1-4]\nBlockName=b Nodes=n[5-6]\nBlockName=c\nBlockSizes=2,4",
        "SwitchName=a\u00a0Nodes=n[1-4]\nSwitchName=b Nodes=n[1-6]"
      })
  void everyFormGivesTheSameSpread(String text) {
    Topology topology = Topology.parse(text);
    assertThat(topology.spread(HostList.expand("n[1-4]"))).isEqualTo(1);
    assertThat(topology.spread(HostList.expand("n[4-5]"))).isEqualTo(2);
    assertThat(topology.spread(HostList.expand("n[2-6]"))).isEqualTo(1);
    assertThat(topology.spread(HostList.expand("n[6-7]"))).isNaN();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SwitchName=b Nodes=n5, n6 | \"n6\" is not of the form",
        "SwichName=b Nodes=n5 | needs a SwitchName",
        "SwitchName=b Node=n5 | needs Nodes or Switches",
        "SwitchName=b Nodes=n[5- | n[5-",
        "Include /etc/slurm/more.conf | Include is not followed",
        "SwitchName=b Nodes=m[1-200000] | limit of 200,000"
      })
  void aLineThatWouldLoseNodesIsNamed(String line, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Topology.parse("SwitchName=a Nodes=n1\n" + line))
        .withMessageStartingWith("line 2: ")
        .withMessageContaining(cause);
  }
}
