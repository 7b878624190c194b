package org.jobverdict.facts.node.read;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.jobverdict.facts.node.NodeState;

/** Seeded nodes, printed in each of Slurm's formats. */
record InventedNodes(List<Node> nodes) {
  static final Instant SINCE = Instant.parse("2026-03-02T10:00:00Z");

  /** As scontrol, sinfo %T and sinfo %t print one state; then its group, name and flags. */
  static final List<String> STATES =
      """
      IDLE idle idle idle idle
      IDLE+NOT_RESPONDING idle* idle* down idle not-responding
      IDLE+CLOUD+POWERED_DOWN idle~ idle~ idle idle powered-down
      IDLE+POWERED_DOWN+NOT_RESPONDING idle~ idle~ idle idle powered-down
      IDLE+POWERING_DOWN idle% idle% idle idle powering-down
      IDLE+POWER_DOWN idle! idle! idle idle power-down-requested
      IDLE+DYNAMIC_NORM idle idle idle idle
      IDLE+PLANNED planned plnd idle planned
      IDLE+BLOCKED blocked block idle blocked
      IDLE+RESERVED reserved resv other reserved
      IDLE+MAINTENANCE+RESERVED maint maint other maintenance
      IDLE+MAINTENANCE+NOT_RESPONDING maint* maint* down maintenance not-responding
      IDLE+COMPLETING completing comp allocated completing
      IDLE+DRAIN drained drain down drained
      IDLE+DRAIN+MAINTENANCE+RESERVED drained$ drain$ down drained maintenance
      IDLE+COMPLETING+DRAIN draining drng allocated draining
      IDLE+FAIL fail fail down fail
      IDLE+DRAIN+INVALID_REG inval inval down invalid
      IDLE+REBOOT_REQUESTED reboot boot other reboot
      ALLOCATED allocated alloc allocated allocated
      ALLOCATED+RESERVED allocated alloc allocated allocated
      ALLOCATED+COMPLETING allocated+ alloc+ allocated allocated completing
      ALLOCATED+NOT_RESPONDING+POWERING_UP allocated# alloc# allocated allocated powering-up
      ALLOCATED+MAINTENANCE allocated$ alloc$ allocated allocated maintenance
      ALLOCATED+DRAIN draining drng allocated draining
      ALLOCATED+FAIL failing failg allocated failing
      MIXED mixed mix allocated mixed
      MIXED+PLANNED mixed- mix- allocated mixed planned
      MIXED+REBOOT_REQUESTED mixed@ mix@ allocated mixed reboot-requested
      MIXED+DRAIN+NOT_RESPONDING draining* drng* down draining not-responding
      DOWN down down down down
      DOWN+NOT_RESPONDING down* down* down down not-responding
      DOWN+DRAIN+NOT_RESPONDING drained* drain* down drained not-responding
      DOWN+POWERED_DOWN down~ down~ down down powered-down
      DOWN+REBOOT_ISSUED+NOT_RESPONDING reboot^ boot^ down reboot reboot-issued
      FUTURE future futr other future
      UNKNOWN unknown unk other unknown
      UNKNOWN+NOT_RESPONDING unknown* unk* down unknown not-responding
      """
          .lines()
          .toList();

  private static final List<String> REASONS =
      List.of(
          "", "", "fan", "a | b", "two  blanks", "State=IDLE [x@y] z", "диск", "it's 5, so; no");

  record Node(String name, List<String> partitions, List<String> words, String reason) {
    NodeState state() {
      return new NodeState(
          words.get(4), words.subList(5, words.size()), reason.isEmpty() ? null : reason);
    }

    String reasonOrNone() {
      return reason.isEmpty() ? "none" : reason;
    }
  }

  static InventedNodes of(long seed, int count) {
    Random random = new Random(seed);
    List<Node> nodes = new ArrayList<>();
    for (int i = 1; i <= count; i++) {
      nodes.add(
          new Node(
              seed % 2 == 0 ? "cn" + (count + 8 - i) : "r1-n%05d".formatted(i),
              random.nextInt(3) == 0 ? List.of("cpu", "debug") : List.of("cpu"),
              List.of(STATES.get(random.nextInt(STATES.size())).split(" ", -1)),
              REASONS.get(random.nextInt(REASONS.size()))));
    }
    return new InventedNodes(nodes);
  }

  /** By a name for each format. The first three print no reasons. */
  Map<String, String> printed() {
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put(
        "plain default",
        rows(
            "PARTITION AVAIL  TIMELIMIT  NODES  STATE NODELIST\nempty        up   infinite      0    n/a ",
            (node, part) ->
                "%-9s    up   infinite      1 %6s %s"
                    .formatted(part, node.words.get(2), node.name)));
    texts.put(
        "plain -N",
        rows(
            "NODELIST   NODES PARTITION STATE ",
            (node, part) -> "%-9s      1 %9s %-6s".formatted(node.name, part, node.words.get(2))));
    texts.put(
        "plain -o",
        rows(
            "NODELIST PARTITION STATE",
            (node, part) -> node.name + " " + part + " " + node.words.get(1)));
    texts.put(
        "-N -l",
        rows(
            "Mon Mar  2 10:00:00 2026\nNODELIST   NODES PARTITION       STATE CPUS REASON              ",
            (node, part) ->
                "%-9s      1 %9s %11s 64   %-20s"
                    .formatted(node.name, part, node.words.get(1), node.reasonOrNone())));
    texts.put(
        "-o with bars",
        rows(
            "NODELIST|REASON|PARTITION|STATECOMPLETE",
            (node, part) ->
                String.join(
                    "|",
                    node.name,
                    node.reasonOrNone(),
                    part,
                    node.words.get(0).toLowerCase(Locale.ROOT))));
    texts.put("scontrol", each(node -> scontrol(node, "\n   ") + "\n\n", ""));
    texts.put("scontrol -o", each(node -> scontrol(node, " ") + "\n", ""));
    texts.put(
        "22.05", "{\"errors\": [], \"nodes\": [" + each(node -> json(node, true), ",\n") + "]}\n");
    texts.put(
        "24.05",
        "{\n\"nodes\": [" + each(node -> json(node, false), ",\n") + "], \"errors\": []}\n");
    texts.put("sinfo --json", "{\"sinfo\": [" + each(InventedNodes::groups, ",\n") + "]}\n");
    return texts;
  }

  private interface Row {
    String of(Node node, String partition);
  }

  private String rows(String header, Row row) {
    return header
        + "\n"
        + each(
            node ->
                node.partitions.stream()
                    .map(part -> row.of(node, part.replace("cpu", "cpu*")) + "\n")
                    .collect(joining()),
            "");
  }

  private String each(Function<Node, String> text, String between) {
    return nodes.stream().map(text).collect(joining(between));
  }

  private static String scontrol(Node node, String lineEnd) {
    return String.join(
            lineEnd,
            "NodeName=" + node.name + " Arch=x86_64",
            "CPUAlloc=3 CPUTot=64 CPULoad=2.50",
            "Gres=gpu:a100:2(S:0,1),gpu:t4:1,shard:8",
            "RealMemory=1000",
            "State=" + node.words.get(0) + " ThreadsPerCore=1",
            "NextState=RESUME",
            "Partitions=" + String.join(",", node.partitions) + " ",
            "CurrentWatts=0 AveWatts=0")
        + (node.reason.isEmpty()
            ? ""
            : lineEnd + "Reason=" + node.reason + " [root@2026-03-02T10:00:00]")
        + lineEnd
        + "Comment=was State=DOWN Reason=old";
  }

  private static String json(Node node, boolean old) {
    List<String> parts = List.of(node.words.get(0).split("\\+", -1));
    return """
        {"name": "%s", "partitions": %s, "state": %s, "reason": "%s", "reason_changed_at": %s,
         "cpus": 64, "alloc_cpus": 3, "gres": "gpu:3", "real_memory": 1000, "cpu_load": 250, "energy": {"state": 1}}"""
        .formatted(
            node.name,
            array(node.partitions),
            old
                ? '"'
                    + parts.get(0).toLowerCase(Locale.ROOT)
                    + "\", \"state_flags\": "
                    + array(parts.subList(1, parts.size()))
                : array(parts),
            node.reason,
            old
                ? SINCE.getEpochSecond()
                : "{\"set\": true, \"infinite\": false, \"number\": "
                    + SINCE.getEpochSecond()
                    + "}");
  }

  private static String groups(Node node) {
    return node.partitions.stream()
        .map(
            part ->
                """
                {"node": {"state": %s}, "nodes": {"nodes": ["%s"]}, "partition": {"name": "%s"},
                 "cpus": {"allocated": 3, "minimum": 64, "maximum": 64, "load": {"minimum": 250, "maximum": 250}},
                 "memory": {"minimum": 1000, "maximum": 1000}, "gres": {"total": "gpu:3"},
                 "reason": {"description": "%s", "time": %d}}"""
                    .formatted(
                        array(List.of(node.words.get(0).split("\\+", -1))),
                        node.name,
                        part,
                        node.reason,
                        SINCE.getEpochSecond()))
        .collect(joining(","));
  }

  private static String array(List<String> words) {
    return words.stream().map(word -> '"' + word + '"').collect(joining(",", "[", "]"));
  }
}
