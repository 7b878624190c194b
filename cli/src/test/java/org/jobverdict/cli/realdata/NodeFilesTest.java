package org.jobverdict.cli.realdata;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.StateGroup;
import org.jobverdict.facts.node.read.NodeReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodeFilesTest {
  private static Snapshot read(String name) throws Exception {
    Snapshot snapshot = NodeReader.read(Files.readAllBytes(Shared.path(name)), ZoneOffset.UTC);
    assertThat(snapshot.problems())
        .hasSize(snapshot.source().equals("sinfo -R") ? 1 : 0)
        .allMatch(problem -> problem.message().endsWith("sinfo -R -l"));
    return snapshot;
  }

  @ParameterizedTest
  @CsvSource({
    "data/sinfo/nist-default.txt, 58, 10, 5, false",
    "data/sinfo/gcm-all-fields.psv, 2, 0, 1, false",
    "data/sinfo/reasons.txt, 0, 0, 1, true",
    "data/nodes-json/slurmweb-24.05.json, 0, 100, 0, false",
    "data/nodes-json/slurmweb-25.11.json, 2, 4, 2, false",
    "cases/sinfo-suffixes.txt, 6, 4, 2, false",
    "slurm/captures/sinfo-a.txt, 0, 2, 2, false",
    "slurm/captures/sinfo-N-l.txt, 0, 2, 2, false",
    "slurm/captures/sinfo-R.txt, 0, 0, 2, true",
    "slurm/captures/scontrol-show-node.txt, 0, 2, 2, false",
    "slurm/captures/rest-slurm-nodes.json, 0, 2, 2, false",
    "slurm/captures/live-sinfo-N-l.txt, 1, 3, 0, false",
    "slurm/captures/live-rest-slurm-nodes.json, 1, 3, 0, false"
  })
  void eachFileGivesItsStatedCounts(
      String name, long allocated, long idle, long down, boolean partial) throws Exception {
    Snapshot snapshot = read(name);
    Map<StateGroup, Long> counts =
        snapshot.nodes().stream().collect(groupingBy(node -> node.state().group(), counting()));

    assertThat(Stream.of(StateGroup.values()).map(group -> counts.getOrDefault(group, 0L)))
        .containsExactly(allocated, idle, down, 0L);
    assertThat(snapshot.partial()).isEqualTo(partial);
  }

  @ParameterizedTest
  @CsvSource({
    "data/sinfo/gcm-all-fields.psv, 160, 240, 18",
    "data/nodes-json/slurmweb-24.05.json, 0, 6400, 0",
    "data/nodes-json/slurmweb-25.11.json, 110, 384, 16"
  })
  void coresAndGpusAddUp(String name, int allocated, int cores, int gpus) throws Exception {
    List<NodeReport> nodes = read(name).nodes();

    assertThat(nodes.stream().mapToInt(NodeReport::allocatedCores).sum()).isEqualTo(allocated);
    assertThat(nodes.stream().mapToInt(NodeReport::cores).sum()).isEqualTo(cores);
    assertThat(nodes.stream().mapToInt(NodeReport::gpus).sum()).isEqualTo(gpus);
  }

  @Test
  void theCapturesOfOneMomentAgree() throws Exception {
    List<NodeReport> nodes = read("slurm/captures/scontrol-show-node.txt").nodes();

    assertThat(nodes.get(1).state().reason()).isEqualTo("planned | maintenance");
    assertThat(read("slurm/captures/rest-slurm-nodes.json").nodes()).isEqualTo(nodes);
    assertThat(read("slurm/captures/sinfo-N-l.txt").printedAt())
        .isEqualTo(Instant.parse("2026-12-25T14:36:30Z"));
    assertThat(read("slurm/captures/sacctmgr-show-event.txt").events())
        .hasSize(3)
        .filteredOn(event -> event.to() == null)
        .allMatch(
            event ->
                nodes.stream()
                    .anyMatch(
                        node ->
                            node.state().equals(event.state())
                                && event.from().equals(node.since())))
        .hasSize(2);
    assertThat(read("data/sinfo/reasons.txt").nodes().get(0).state().reason())
        .isEqualTo("New node");
  }
}
