package org.jobverdict.facts.node;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of a node, in one spelling whatever the source.
 *
 * @param state allocated, mixed, completing, draining, failing, idle, planned, blocked, down,
 *     drained, fail, invalid, error, reboot, reserved, maintenance, future or unknown
 * @param flags what sinfo shows as a suffix, in alphabetical order: completing, maintenance,
 *     not-responding, planned, power-down-requested, powered-down, powering-down, powering-up,
 *     reboot-issued, reboot-requested. One that the state itself says is left out.
 */
public record NodeState(String state, List<String> flags, @Nullable String reason) {
  public static final String MAINTENANCE = "maintenance";
  private static final String NOT_RESPONDING = "not-responding";
  private static final String REBOOT_ISSUED = "reboot-issued";

  public NodeState {
    flags = flags.size() < 2 ? List.copyOf(flags) : List.copyOf(flags.stream().sorted().toList());
  }

  public StateGroup group() {
    if (flags.contains(NOT_RESPONDING)) {
      return StateGroup.DOWN;
    }
    return switch (state) {
      case "allocated", "mixed", "completing", "draining", "failing" -> StateGroup.ALLOCATED;
      case "idle", "planned", "blocked" -> StateGroup.IDLE;
      case "down", "drained", "fail", "invalid", "error" -> StateGroup.DOWN;
      case "reboot" -> flags.contains(REBOOT_ISSUED) ? StateGroup.DOWN : StateGroup.OTHER;
      default -> StateGroup.OTHER;
    };
  }

  /** Whether the node is in a maintenance reservation, whatever else it is. */
  public boolean maintenance() {
    return state.equals(MAINTENANCE) || flags.contains(MAINTENANCE);
  }

  public boolean unavailable() {
    return group() == StateGroup.DOWN || maintenance();
  }

  public NodeState withReason(@Nullable String other) {
    return new NodeState(state, flags, other);
  }
}
