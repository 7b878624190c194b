package org.jobverdict.sample;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Something that befell the demo's cluster. Times are in seconds since 1970.
 *
 * @param nodes empty for all
 * @param reason as Slurm shows it for the nodes
 * @param note what the administrators recorded; null if they did not
 */
public record Trouble(
    Effect effect, List<String> nodes, long from, long to, String reason, @Nullable Note note) {
  /** What it does to nodes and jobs. */
  public enum Effect {
    /** The jobs on the nodes are lost. */
    DOWN,
    DRAINED,
    MAINTENANCE,
    RESERVED,
    /** The nodes stay up, and their jobs do nothing. */
    STALL
  }

  /** The fields of an incident. */
  public record Note(String reason, String severity, String title, String description) {}

  private static final long NEVER = Long.MAX_VALUE / 2;
  private static final List<String> ALL = List.of();
  private static final int REBOOTS = 30;

  boolean covers(String node) {
    return nodes.isEmpty() || nodes.contains(node);
  }

  boolean lastsAt(long second) {
    return from <= second && second < to;
  }

  /** Whether the scheduler knows of it beforehand, and starts no job that would reach into it. */
  boolean foreseen() {
    return effect != Effect.DOWN && effect != Effect.STALL;
  }

  /** Slurm's word for the state of its nodes; null if they work on. */
  @Nullable String state() {
    return switch (effect) {
      case DOWN -> "down";
      case DRAINED -> "drained";
      case MAINTENANCE -> "maint";
      case RESERVED -> "reserved";
      case STALL -> null;
    };
  }

  /** Those of the last days have no note, so that the cluster rules find something to suggest. */
  static List<Trouble> before(long now, Random random) {
    long hour = now - now % 3600;
    List<Trouble> all = new ArrayList<>(planned(hour));
    all.addAll(emergencies(hour));
    all.add(down(Node.names("cn", 21, 26), hour - hours(27), 100, "Not responding"));
    all.add(
        new Trouble(Effect.DOWN, List.of("cn32"), hour - hours(5), NEVER, "Not responding", null));
    for (int turn = 0; turn < 3; turn++) {
      all.add(down(List.of("cn28"), hour - hours(80 - 5 * turn), 20, "Node unexpectedly rebooted"));
    }
    for (int i = 0; i < REBOOTS; i++) {
      all.add(
          down(
              List.of(Node.ALL.get(random.nextInt(Node.ALL.size())).name()),
              hour - days(4 + 12 * i) - random.nextInt(86_400),
              8 + random.nextInt(18),
              random.nextBoolean() ? "Node unexpectedly rebooted" : "Kill task failed"));
    }
    return all;
  }

  private static List<Trouble> planned(long hour) {
    return List.of(
        at(Effect.MAINTENANCE, ALL, hour - days(301), 10, "Slurm upgrade")
            .noted(
                "system-software-update",
                "info",
                "Slurm and the kernel are upgraded",
                "Announced two weeks ahead."),
        at(Effect.RESERVED, Node.names("cn", 1, 28), hour - days(232), 12, "")
            .noted(
                "benchmarking",
                "info",
                "Acceptance benchmarks",
                "HPL and IO500 for the yearly report."),
        at(Effect.MAINTENANCE, ALL, hour - days(171), 34, "Lustre upgrade")
            .noted(
                "file-system-change",
                "info",
                "The scratch file system is enlarged",
                "Four more storage targets."),
        at(
                Effect.DRAINED,
                List.of("gpu03"),
                hour - days(76),
                140,
                "GPU 2: uncorrectable ECC errors")
            .noted(
                "node-replacement",
                "warning",
                "A GPU of gpu03 is replaced",
                "Exchanged under warranty."),
        at(Effect.MAINTENANCE, Node.names("cn", 17, 32), hour - days(12), 8, "Switch firmware")
            .noted(
                "network-work",
                "info",
                "New firmware for the switches of rack 2",
                "Both leaf switches."),
        new Trouble(
                Effect.DRAINED,
                List.of("gpu08"),
                hour - days(2),
                NEVER,
                "Power supply failed",
                null)
            .noted(
                "node-replacement",
                "warning",
                "gpu08 waits for a power supply",
                "The part is ordered."));
  }

  private static List<Trouble> emergencies(long hour) {
    return List.of(
        at(Effect.DOWN, Node.names("cn", 1, 16), hour - days(141), 15, "Overheated")
            .noted(
                "cooling-failure",
                "critical",
                "Rack 1 overheated",
                "A pump of the cooling loop stopped."),
        at(Effect.DOWN, Node.names("gpu", 1, 8), hour - days(104), 5, "Powered off")
            .noted(
                "power-limit",
                "warning",
                "GPU nodes off to keep the power limit",
                "One feed was lost."),
        at(Effect.STALL, ALL, hour - days(48), 7, "")
            .noted(
                "file-system-failure",
                "critical",
                "Scratch does not answer",
                "The metadata server hung."),
        at(Effect.DOWN, Node.names("cn", 9, 16), hour - days(6), 7, "Overheated")
            .noted(
                "cooling-failure",
                "critical",
                "The upper half of rack 1 overheated",
                "The same pump as before."),
        at(Effect.STALL, ALL, hour - days(4), 6, "")
            .noted(
                "file-system-failure", "critical", "Scratch hangs", "A storage target filled up."));
  }

  private static Trouble at(
      Effect effect, List<String> nodes, long from, int hours, String reason) {
    return new Trouble(effect, nodes, from, from + hours(hours), reason, null);
  }

  private static Trouble down(List<String> nodes, long from, int minutes, String reason) {
    return new Trouble(Effect.DOWN, nodes, from, from + 60L * minutes, reason, null);
  }

  private Trouble noted(String cause, String severity, String title, String description) {
    return new Trouble(
        effect, nodes, from, to, reason, new Note(cause, severity, title, description));
  }

  static long hours(int count) {
    return Duration.ofHours(count).toSeconds();
  }

  static long days(int count) {
    return Duration.ofDays(count).toSeconds();
  }
}
