package org.jobverdict.facts.node.history;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.NodeState;
import org.jobverdict.facts.node.ServiceState;
import org.jspecify.annotations.Nullable;

/**
 * One thing that snapshots tell of a node, as text. Each is kept apart because sources tell
 * different things: plain sinfo has no reasons, and sinfo -R no partitions. A value is stored only
 * where it changes, and is {@link #BLANK} before the first change.
 */
public enum Track {
  /** The state and its flags. */
  STATE,
  /**
   * Of the state, only what availability needs, so it changes seldom: blank, down or maintenance.
   */
  CONDITION,
  REASON,
  PARTITIONS,
  /** The state and load of a named service. */
  SERVICE;

  public static final String BLANK = "";

  private static final String DOWN = "down";
  private static final List<String> CONDITIONS = List.of(BLANK, NodeState.MAINTENANCE, DOWN);

  /** Of two reports for one moment, the greater one counts, whichever came first. */
  static final Comparator<NodeState> GRAVITY =
      Comparator.<NodeState>comparingInt(state -> CONDITIONS.indexOf(condition(state)))
          .thenComparing(state -> text(state));

  /** What a report says; null if nothing. */
  public @Nullable String toldBy(NodeReport report) {
    NodeState state = report.state();
    return switch (this) {
      case STATE -> text(state);
      case CONDITION -> condition(state);
      case REASON -> state.reason() != null || mayHaveReason(state) ? state.reason() : BLANK;
      case PARTITIONS ->
          report.partitions().isEmpty() ? null : String.join(",", report.partitions());
      case SERVICE -> null;
    };
  }

  /** What holds when two snapshots of the same moment differ. Their order does not matter. */
  public String merge(String one, String other) {
    return switch (this) {
      case STATE -> greater(one, other, Comparator.comparing(Track::state, GRAVITY));
      case CONDITION -> greater(one, other, Comparator.comparingInt(CONDITIONS::indexOf));
      case REASON -> greater(one, other, Comparator.comparingInt(String::length));
      case PARTITIONS -> String.join(",", new TreeSet<>(partitions(one + "," + other)));
      case SERVICE ->
          greater(
              one,
              other,
              Comparator.comparingInt(
                  value -> ServiceState.STATES.indexOf(value.split(" ", -1)[0])));
    };
  }

  private static String greater(String one, String other, Comparator<String> order) {
    return order.thenComparing(Comparator.naturalOrder()).compare(one, other) >= 0 ? one : other;
  }

  private static boolean mayHaveReason(NodeState state) {
    return state.unavailable()
        || state.state().equals("draining")
        || state.state().equals("failing");
  }

  static String condition(NodeState state) {
    if (state.maintenance()) {
      return NodeState.MAINTENANCE;
    }
    return state.unavailable() ? DOWN : BLANK;
  }

  /** A value of {@link #STATE}. */
  public static String text(NodeState state) {
    return state.flags().isEmpty()
        ? state.state()
        : state.state() + " " + String.join(" ", state.flags());
  }

  /** A value of {@link #SERVICE}. */
  public static String text(String state, @Nullable Double load) {
    return load == null ? state : state + " " + load;
  }

  /** Reads a value of {@link #STATE} or {@link #CONDITION}. */
  public static NodeState state(String value) {
    List<String> words = List.of(value.split(" ", -1));
    return new NodeState(words.get(0), words.subList(1, words.size()), null);
  }

  /** Reads a value of {@link #PARTITIONS}. */
  public static List<String> partitions(String value) {
    return value.isEmpty() ? List.of() : List.of(value.split(",", -1));
  }

  /** Reads a value of {@link #SERVICE}. */
  public static ServiceState service(String name, String value, Span span) {
    String[] words = value.split(" ", -1);
    return new ServiceState(
        name,
        words[0],
        words.length > 1 ? Double.valueOf(words[1]) : null,
        span.start(),
        span.end());
  }
}
