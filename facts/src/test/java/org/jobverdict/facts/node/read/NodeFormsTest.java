package org.jobverdict.facts.node.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.read.InventedNodes.Node;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.facts.text.UnreadableInputException;
import org.junit.jupiter.api.Test;

class NodeFormsTest {
  private static final String SINFO = "PARTITION AVAIL  TIMELIMIT  NODES  STATE NODELIST\n";
  private static final String EVENTS =
      """
      Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User
      hpc||2026-03-02T09:00:00|Unknown||Cluster Registered TRES|
      hpc|cn1|2026-03-02T10:00:00|2026-03-02T11:00:00|DOWN*|a | диск|slurm(64030)
      hpc|cn2|2026-03-02T12:00:00|Unknown|IDLE~|Powered down|root(0)
      """;

  private static Snapshot read(String text) throws UnreadableInputException {
    return NodeReader.read(text.getBytes(UTF_8), ZoneOffset.UTC);
  }

  private static void assertRefused(String text, String words) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(UnreadableInputException.class)
        .hasMessageContaining(words);
  }

  @Test
  void theSameNodesReadEqualInEveryFormat() throws Exception {
    InventedNodes invented = InventedNodes.of(1, 400);
    assertThat(invented.nodes().stream().map(Node::words).distinct())
        .hasSameSizeAs(InventedNodes.STATES);
    for (Map.Entry<String, String> printed : invented.printed().entrySet()) {
      String format = printed.getKey();
      Snapshot snapshot = read(printed.getValue());

      assertThat(snapshot.problems()).as(format).isEmpty();
      assertThat(snapshot.partial()).as(format).isFalse();
      assertThat(snapshot.nodes())
          .as(format)
          .map(
              node ->
                  tuple(node.node(), node.partitions(), node.state(), node.state().group().word()))
          .containsExactlyElementsOf(
              invented.nodes().stream()
                  .map(
                      node ->
                          tuple(
                              node.name(),
                              node.partitions(),
                              format.startsWith("plain")
                                  ? node.state().withReason(null)
                                  : node.state(),
                              node.words().get(3)))
                  .toList());
      if (!format.contains("-N") && !format.contains("plain") && !format.contains("bars")) {
        assertThat(snapshot.nodes())
            .as(format)
            .allSatisfy(
                node ->
                    assertThat(node)
                        .isEqualTo(
                            new NodeReport(
                                node.node(),
                                node.partitions(),
                                node.state(),
                                node.state().reason() == null ? null : InventedNodes.SINCE,
                                64,
                                3,
                                3,
                                1000L << 20,
                                2.5)));
      }
    }
  }

  @Test
  void outputCutAtAnyByteIsRefusedOrGivesNoWrongState() {
    for (int seed = 0; seed < 4; seed++) {
      InventedNodes invented = InventedNodes.of(seed, 4);
      Map<String, NodeState> truth =
          invented.nodes().stream()
              .collect(toMap(Node::name, node -> node.state().withReason(null)));
      invented
          .printed()
          .forEach((format, text) -> cutEverywhere(format, text.getBytes(UTF_8), truth));
    }
  }

  private static void cutEverywhere(String format, byte[] whole, Map<String, NodeState> truth) {
    int refused = 0;
    for (int length = 0; length < whole.length; length++) {
      try {
        for (NodeReport node :
            NodeReader.read(Arrays.copyOf(whole, length), ZoneOffset.UTC).nodes()) {
          assertThat(node.state().withReason(null))
              .as("%s in %s cut at %d", node.node(), format, length)
              .isEqualTo(truth.get(node.node()));
        }
      } catch (UnreadableInputException e) {
        refused++;
      }
    }
    assertThat(refused).as(format).isGreaterThan(whole.length * 9 / 10);
  }

  @Test
  void savedAndPastedCopiesReadLikeTheOriginal() throws Exception {
    for (String text : InventedNodes.of(3, 6).printed().values()) {
      Snapshot original = read(text);

      assertThat(read("\ufeff" + text.replace("\n", "\r\n") + "\r\n")).isEqualTo(original);
      assertThat(
              read(
                  "Nodes today\n\n[me@login ~]$ sinfo -O nodelist,state\n"
                      + text
                      + "[me@login ~]$ "))
          .isEqualTo(original);
    }
  }

  @Test
  void hostRangesEmptyCellsAndSharedFiguresAreRead() throws Exception {
    Snapshot snapshot =
        read(
            """
            CLUSTER: hpc
            PARTITION   CPUS  NODES       STATE RESERVATION NODELIST
            cpu*         32+      6        idle             r[1-2]n[09-10],a,b7
            cpu*          32      1       maint      window c
            """);

    assertThat(snapshot.nodes())
        .map(NodeReport::node)
        .containsExactly("r1n09", "r1n10", "r2n09", "r2n10", "a", "b7", "c");
    assertThat(snapshot.nodes().get(0).cores()).isNull();
    assertThat(snapshot.nodes().get(6).cores()).isEqualTo(32);
    assertThat(snapshot.nodes().get(6).state().unavailable()).isTrue();
    for (String csv : List.of("idle,n[1,3],m,2", "idle,\"n[1,3],m\",2")) {
      assertThat(read("state,nodelist,cpus\n" + csv + "\n").nodes())
          .map(NodeReport::node)
          .containsExactly("n1", "n3", "m");
    }
  }

  @Test
  void olderAndLaterSpellingsOfStatesAreUnderstood() throws Exception {
    assertThat(
            read("NODELIST STATE\na IDLE*+DRAIN\nb IDLE+CLOUD+POWER\nc mixed+new_flag\n").nodes())
        .map(NodeReport::state)
        .containsExactly(
            new NodeState("drained", List.of("not-responding"), null),
            new NodeState("idle", List.of("powered-down"), null),
            new NodeState("mixed", List.of(), null));
  }

  @Test
  void listsOfReasonsAndLoneNodesArePartial() throws Exception {
    String header = "REASON               USER      TIMESTAMP           NODELIST\n";
    byte[] reasons =
        (header + "Not responding       slurm     2026-03-02T11:00:00 n[1-2]\n").getBytes(UTF_8);
    Snapshot snapshot = NodeReader.read(reasons, ZoneId.of("Europe/Berlin"));

    assertThat(snapshot.partial()).isTrue();
    assertThat(snapshot.nodes())
        .map(node -> tuple(node.state(), node.since()))
        .containsOnly(
            tuple(new NodeState("down", List.of(), "Not responding"), InventedNodes.SINCE));
    assertThat(read(header).nodes()).isEmpty();
    assertThat(read("NodeName=n1 State=IDLE\n").partial()).isTrue();
    Snapshot longer =
        read("REASON USER TIMESTAMP STATE NODELIST\nbad fan root(0) Unknown drng n1\n");
    assertThat(longer.partial()).isTrue();
    assertThat(longer.nodes().get(0).state().state()).isEqualTo("draining");
  }

  @Test
  void aBadRowIsReportedAndMakesTheSnapshotPartial() throws Exception {
    Snapshot snapshot =
        read(
            SINFO
                + "cpu up infinite 1 sleepy a\ncpu up infinite 3 idle b[1-2]\n"
                + "cpu up infinite 1 idle+not_respo c\ncpu up infinite 1 idle d\n");

    assertThat(snapshot.problems()).map(ReadProblem::line).containsExactly(2L, 3L, 4L);
    assertThat(snapshot.nodes()).map(NodeReport::node).containsExactly("d");
    assertThat(snapshot.partial()).isTrue();
  }

  @Test
  void aListThatFillsItsColumnMayEndInTheStumpOfAName() throws Exception {
    for (String layout : List.of("%-20.20s%-20.20s\n", "%2$-20.20s %1$s\n")) {
      Snapshot snapshot =
          read(
              layout.formatted("STATE", "NODELIST")
                  + layout.formatted("idle", "node001,gpu003,big0017")
                  + layout.formatted("down", "node002,gpu[001-002]")
                  + layout.formatted("idle", "a-name-of-20-letters")
                  + layout.formatted("idle", "a,b"));

      assertThat(snapshot.problems())
          .as(layout)
          .map(ReadProblem::message)
          .singleElement()
          .asString()
          .contains("big00", "wider");
      assertThat(snapshot.nodes())
          .map(NodeReport::node)
          .containsExactly("node002", "gpu001", "gpu002", "a-name-of-20-letters", "a", "b");
    }
  }

  @Test
  void aLastLineWithoutABreakCountsOnlyIfItShowsItselfWhole() throws Exception {
    assertThat(read(SINFO + "cpu up infinite 2 idle n[1-2]").nodes()).hasSize(2);
    assertThat(read(SINFO + "cpu up infinite 1 idle n01\ncpu up infinite 1 down n12").nodes())
        .hasSize(2);
    assertRefused(
        SINFO + "cpu up infinite 1 idle n2\ncpu up infinite 1 down n1", "final line break");
    assertRefused(SINFO + "cpu up infinite 3 idle n[1-2]", "cut off");
    assertRefused(SINFO + "cpu up infinite 1 idle n2\ncpu up infinite 2 idle n[3-\n", "cut off");
  }

  @Test
  void eventsReadEqualInEveryLayout() throws Exception {
    String fixed =
        """
           Cluster        NodeName           TimeStart             TimeEnd  State         Reason         User\s
        ---------- --------------- ------------------- ------------------- ------ -------------- ------------\s
               hpc                 2026-03-02T09:00:00             Unknown        Cluster Regis+             \s
               hpc cn1             2026-03-02T10:00:00 2026-03-02T11:00:00  DOWN*   a | диск slurm(64030)\s
               hpc cn2             2026-03-02T12:00:00             Unknown  IDLE~   Powered down      root(0)\s
        """;
    Instant from = InventedNodes.SINCE;
    List<NodeEvent> events =
        List.of(
            new NodeEvent(
                "cn1",
                new NodeState("down", List.of("not-responding"), "a | диск"),
                from,
                from.plusSeconds(3600)),
            new NodeEvent(
                "cn2",
                new NodeState("idle", List.of("powered-down"), "Powered down"),
                from.plusSeconds(7200),
                null));

    for (String text : List.of(EVENTS, EVENTS.replace("\n", "|\n"), fixed)) {
      assertThat(read(text))
          .isEqualTo(new Snapshot("sacctmgr show event", true, null, List.of(), events, List.of()));
      byte[] whole = text.getBytes(UTF_8);
      for (int length = 0; length < whole.length; length++) {
        try {
          assertThat(events)
              .containsAll(NodeReader.read(Arrays.copyOf(whole, length), ZoneOffset.UTC).events());
        } catch (UnreadableInputException e) {
          assertThat(e).hasMessageFindingMatch("cut off|not a list|empty|lacks a column");
        }
      }
    }
  }

  @Test
  void whatIsNoNodeOutputIsRefusedWithItsCause() {
    assertRefused(" \n", "is empty");
    assertRefused(SINFO, "lists no node");
    assertRefused("{\"nodes\": []}", "lists no node");
    assertRefused(
        "slurm_load_partitions: Unable to contact slurm controller\n", "not a list of nodes");
    assertRefused("JobID|State|NodeList\n1|COMPLETED|n1\n", "not a list of nodes");
    assertRefused("{\"jobs\": [{\"nodes\": \"n1\"}]}", "without a list");
    assertRefused("{\"nodes\": [], \"errors\": [{\"error\": \"Access denied\"}]}", "Access denied");
    assertRefused("{\"nodes\": [{\"name\": \"a\", \"state\": \"idle\"}", "cut off");
    assertRefused("PARTITION NODES(A/I/O/T) NODELIST\ncpu 1/1/0/2 n[1-2]\n", "no column STATE");
    assertRefused("NODELIST STATE\na idle\nNODELIST STATE\na down\n", "second state");
    assertRefused("CLUSTER: x\nNODELIST STATE\na idle\nCLUSTER: y\nb idle\n", "one at a time");
  }

  @Test
  void inputPastALimitIsRefused() {
    assertRefused("NODELIST STATE\na idle\nn[1-999999999999] idle\n", "limit of 200,000 hosts");
    assertRefused("NodeName=r[1-1000]n[1-1000] State=IDLE\n", "limit of 200,000 hosts");
    assertRefused("NODELIST STATE\na[1-200000] idle\nb idle\n", "limit of 200,000 nodes");
    assertRefused("NODELIST STATE\n" + "a[1-200000] odd\n".repeat(11), "limit of 2,000,000");
    assertRefused("x\n".repeat(11) + "NODELIST STATE\na idle\n", "limit of 10 lines");
    assertRefused("NODELIST STATE\n" + "a odd\n".repeat(1001), "limit of 1,000 bad records");
    assertRefused("{\"nodes\": " + "[".repeat(100), "limit of 32");
  }
}
