package org.jobverdict.facts.node.read;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.text.BadRecordException;
import org.jspecify.annotations.Nullable;

/**
 * Slurm keeps a base state and a set of flags. scontrol and JSON list them; sinfo sums them up in
 * one word and at most one suffix. Each spelling is taken apart, then summed up as sinfo does it,
 * so that the sources agree. One instance reads one input.
 */
final class StateWords {
  private enum Part {
    UNKNOWN,
    DOWN,
    IDLE,
    ALLOCATED,
    MIXED,
    FUTURE,
    ERROR,
    INVALID_REG,
    DRAIN,
    FAIL,
    RESERVED,
    BLOCKED,
    COMPLETING,
    PLANNED,
    MAINTENANCE,
    NOT_RESPONDING,
    REBOOT_REQUESTED,
    REBOOT_ISSUED,
    POWERING_UP,
    POWERING_DOWN,
    POWERED_DOWN,
    POWER_DOWN
  }

  private static final Map<Character, Part> SUFFIXES =
      Map.of(
          '*', Part.NOT_RESPONDING,
          '~', Part.POWERED_DOWN,
          '#', Part.POWERING_UP,
          '!', Part.POWER_DOWN,
          '%', Part.POWERING_DOWN,
          '$', Part.MAINTENANCE,
          '@', Part.REBOOT_REQUESTED,
          '^', Part.REBOOT_ISSUED,
          '-', Part.PLANNED,
          '+', Part.COMPLETING);

  private static final Map<String, Set<Part>> WORDS =
      withEveryPart(
          Map.ofEntries(
              entry("alloc", Set.of(Part.ALLOCATED)),
              entry("mix", Set.of(Part.MIXED)),
              entry("comp", Set.of(Part.COMPLETING)),
              entry("drained", Set.of(Part.DRAIN)),
              entry("draining drng", Set.of(Part.DRAIN, Part.ALLOCATED)),
              entry("failing failg", Set.of(Part.FAIL, Part.ALLOCATED)),
              entry("futr", Set.of(Part.FUTURE)),
              entry("inval invalid", Set.of(Part.INVALID_REG)),
              entry("maint", Set.of(Part.MAINTENANCE)),
              entry("plnd", Set.of(Part.PLANNED)),
              entry("resv perfctrs npc", Set.of(Part.RESERVED)),
              entry("block", Set.of(Part.BLOCKED)),
              entry("unk", Set.of(Part.UNKNOWN)),
              entry("err", Set.of(Part.ERROR)),
              entry("reboot boot", Set.of(Part.REBOOT_REQUESTED)),
              entry("no_respond", Set.of(Part.NOT_RESPONDING)),
              entry("power powered_dn", Set.of(Part.POWERED_DOWN)),
              entry("powring_dn", Set.of(Part.POWERING_DOWN)),
              entry("pow_dn power_drain power_down_asap power_down_force", Set.of(Part.POWER_DOWN)),
              // What kind of node it is, or what was asked of it, says nothing of its state.
              entry(
                  "cloud dynamic dynamic_future dynamic_norm external ext power_up pow_up resume resm undrain"
                      + " reboot_canceled cancel_reboot canc_r",
                  Set.of())));

  private static final Set<Part> ASLEEP =
      Set.of(Part.POWERING_UP, Part.POWERING_DOWN, Part.POWERED_DOWN);

  private final Map<String, NodeState> known = new HashMap<>();

  /** The text is a word with its suffix, or words joined by plus signs. */
  NodeState parse(String text, @Nullable String reason) {
    NodeState state = known.computeIfAbsent(text, spelling -> sumUp(parts(spelling)));
    String told = reason(reason);
    return told == null ? state : state.withReason(told);
  }

  /** Null for Slurm's words for no reason. */
  static @Nullable String reason(@Nullable String text) {
    String reason = text == null ? "" : text.replace('\0', ' ').strip();
    return reason.isEmpty() || reason.equalsIgnoreCase("none") || reason.equals("(null)")
        ? null
        : reason;
  }

  private static Set<Part> parts(String text) {
    Set<Part> parts = EnumSet.noneOf(Part.class);
    boolean first = true;
    for (String word : text.toLowerCase(Locale.ROOT).split("\\+(?=[a-z])", -1)) {
      int end = word.length();
      while (end > 0 && SUFFIXES.containsKey(word.charAt(end - 1))) {
        parts.add(SUFFIXES.get(word.charAt(--end)));
      }
      String stem = word.substring(0, end);
      Set<Part> meant = WORDS.get(stem);
      // A flag of a later Slurm is passed over, but not the stump of a known one.
      if (meant == null && (first || WORDS.keySet().stream().anyMatch(w -> w.startsWith(stem)))) {
        throw BadRecordException.about(
            text, "is not a node state such as idle or down*, or its column is too narrow");
      }
      parts.addAll(meant == null ? Set.of() : meant);
      first = false;
    }
    return parts;
  }

  private static NodeState sumUp(Set<Part> parts) {
    String state = word(parts);
    List<String> flags = new ArrayList<>();
    for (Part part : SUFFIXES.values()) {
      if (parts.contains(part) && shown(part, state, parts)) {
        flags.add(
            part == Part.POWER_DOWN
                ? "power-down-requested"
                : part.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      }
    }
    return new NodeState(state, flags, null);
  }

  private static boolean shown(Part flag, String state, Set<Part> parts) {
    return switch (flag) {
      case MAINTENANCE -> !state.equals(NodeState.MAINTENANCE);
      case COMPLETING -> state.equals("allocated");
      case PLANNED -> state.equals("mixed");
      case REBOOT_REQUESTED -> !state.equals("reboot") && !parts.contains(Part.REBOOT_ISSUED);
      // A node that was switched off or told to reboot is not expected to answer.
      case NOT_RESPONDING ->
          parts.stream().noneMatch(ASLEEP::contains)
              && !(state.equals("reboot") && parts.contains(Part.REBOOT_ISSUED));
      case POWERED_DOWN -> !parts.contains(Part.POWERING_UP) && !parts.contains(Part.POWERING_DOWN);
      case POWER_DOWN -> parts.stream().noneMatch(ASLEEP::contains);
      default -> true;
    };
  }

  private static String word(Set<Part> parts) {
    boolean busy = parts.contains(Part.ALLOCATED) || parts.contains(Part.MIXED);
    boolean working = busy || parts.contains(Part.COMPLETING);
    boolean out = parts.contains(Part.DRAIN) || parts.contains(Part.DOWN);
    if (parts.contains(Part.INVALID_REG)) {
      return "invalid";
    } else if (parts.contains(Part.MAINTENANCE) && !busy && !out) {
      return NodeState.MAINTENANCE;
    } else if (!busy && parts.contains(Part.REBOOT_ISSUED)) {
      return "reboot";
    } else if (parts.contains(Part.DRAIN)) {
      return working ? "draining" : "drained";
    } else if (parts.contains(Part.FAIL)) {
      return working ? "failing" : "fail";
    } else if (!busy && !out && parts.contains(Part.REBOOT_REQUESTED)) {
      return "reboot";
    }
    for (Part part :
        List.of(
            Part.DOWN,
            Part.ERROR,
            Part.ALLOCATED,
            Part.COMPLETING,
            Part.MIXED,
            Part.FUTURE,
            Part.RESERVED,
            Part.BLOCKED,
            Part.PLANNED,
            Part.IDLE)) {
      if (parts.contains(part)) {
        return part.name().toLowerCase(Locale.ROOT);
      }
    }
    return parts.contains(Part.POWERED_DOWN) && !parts.contains(Part.UNKNOWN) ? "idle" : "unknown";
  }

  private static Map<String, Set<Part>> withEveryPart(Map<String, Set<Part>> spellings) {
    Map<String, Set<Part>> words = new HashMap<>();
    for (Part part : Part.values()) {
      words.put(part.name().toLowerCase(Locale.ROOT), Set.of(part));
    }
    spellings.forEach(
        (some, parts) -> List.of(some.split(" ", -1)).forEach(word -> words.put(word, parts)));
    return Map.copyOf(words);
  }
}
