package org.jobverdict.service.nodes;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jobverdict.facts.incident.IncidentNote;
import org.jspecify.annotations.Nullable;

/**
 * A seeded half day of a small cluster: what its commands printed, and its incidents. Times are
 * minutes.
 */
record Story(List<Poll> polls, List<EventList> lists, List<IncidentNote> incidents) {
  static final Instant START = Instant.parse("2025-03-02T00:00:00Z");
  static final int MINUTES = 900;

  /** As sinfo spells them. Of two for one minute, the later in this list counts. */
  static final List<String> STATES =
      List.of("allocated", "idle", "maint", "down", "drained", "idle*");

  private static final List<String> REASONS = List.of("fan", "disk", "memory test");

  /** Null is a column that the command does not print. */
  record Line(String node, String state, @Nullable String reason, @Nullable String partition) {}

  record Poll(int at, List<Line> lines) {
    String text() {
      boolean reasons = lines.get(0).reason() != null;
      boolean partitions = lines.get(0).partition() != null;
      StringBuilder text =
          new StringBuilder(
              "NODELIST|STATE" + (reasons ? "|REASON" : "") + (partitions ? "|PARTITION\n" : "\n"));
      for (Line line : lines) {
        text.append(line.node()).append('|').append(line.state());
        text.append(reasons ? "|" + (line.reason().isEmpty() ? "none" : line.reason()) : "");
        text.append(partitions ? "|" + line.partition() : "").append('\n');
      }
      return text.toString();
    }
  }

  record Event(String node, int from, int to, String reason) {}

  record EventList(int from, int at, List<Event> events) {
    String text() {
      StringBuilder text = new StringBuilder("NodeName|TimeStart|TimeEnd|State|Reason\n");
      for (Event event : events) {
        text.append(
                String.join(
                    "|",
                    event.node(),
                    local(event.from()),
                    event.to() > at ? "Unknown" : local(event.to()),
                    "DOWN",
                    event.reason()))
            .append('\n');
      }
      return text.toString();
    }

    private static String local(int minute) {
      return time(minute).toString().replace("Z", "");
    }
  }

  static Instant time(int minute) {
    return START.plusSeconds(60L * minute);
  }

  static boolean unavailable(String state) {
    return STATES.indexOf(state) >= 2;
  }

  static Story of(Random random, int nodeCount, int pollCount) {
    List<String> nodes = IntStream.range(0, nodeCount).mapToObj(index -> "n" + index).toList();
    Map<String, Line> usual = new HashMap<>();
    List<Poll> polls = new ArrayList<>();
    // On a coarse grid, polls often share a minute, or lie exactly two hours apart.
    int grid = pick(random, List.of(1, 20, 60));
    for (int at : random.ints(pollCount, 0, (MINUTES - 120) / grid).sorted().toArray()) {
      polls.add(poll(random, at * grid, nodes, usual));
    }
    List<IncidentNote> incidents = new ArrayList<>();
    for (String reason : List.of("power-work", "cooling-failure")) {
      int from = random.nextInt(MINUTES);
      String group = reason.endsWith("work") ? "maintenance" : "emergency";
      incidents.add(
          new IncidentNote(
              incidents.size() + 1,
              reason,
              group,
              "info",
              reason,
              time(from),
              random.nextInt(4) == 0 ? null : time(from + 1 + random.nextInt(200)),
              nodes.subList(0, random.nextInt(nodeCount))));
    }
    return new Story(polls, lists(random, nodes, grid), incidents);
  }

  private static Poll poll(Random random, int at, List<String> nodes, Map<String, Line> usual) {
    boolean reasons = random.nextInt(3) > 0;
    boolean partitions = random.nextInt(3) > 0;
    boolean partial = random.nextInt(3) == 0;
    List<Line> lines = new ArrayList<>();
    for (String node : nodes) {
      if (!usual.containsKey(node) || random.nextInt(3) == 0) {
        String state = pick(random, STATES);
        String reason = unavailable(state) && random.nextInt(4) > 0 ? pick(random, REASONS) : "";
        usual.put(node, new Line(node, state, reason, pick(random, List.of("cpu", "cpu", "gpu"))));
      }
      Line line = usual.get(node);
      if (!partial
          || random.nextBoolean()
          || (lines.isEmpty() && node.equals(nodes.get(nodes.size() - 1)))) {
        lines.add(
            new Line(
                node,
                line.state(),
                reasons ? line.reason() : null,
                partitions ? line.partition() : null));
      }
    }
    return new Poll(at, lines);
  }

  private static List<EventList> lists(Random random, List<String> nodes, int grid) {
    List<Event> events = new ArrayList<>();
    for (String node : nodes) {
      for (int from = random.nextInt(300); from < MINUTES; ) {
        int to = (from / grid + 1 + random.nextInt(180 / grid)) * grid;
        events.add(new Event(node, from, to, pick(random, REASONS)));
        from = to + (random.nextBoolean() ? 0 : random.nextInt(400));
      }
    }
    List<EventList> lists = new ArrayList<>();
    for (int count = random.nextInt(3); count > 0; count--) {
      int from = random.nextInt(MINUTES - 300);
      int at = from + 1 + random.nextInt(300);
      List<Event> listed =
          events.stream().filter(event -> event.from() < at && event.to() > from).toList();
      if (!listed.isEmpty()) {
        lists.add(new EventList(from, at, listed));
      }
    }
    return lists;
  }

  /** Every poll and list in some order, a few of them twice. */
  List<Object> shuffled(Random random) {
    List<Object> all = new ArrayList<>(polls);
    all.addAll(lists);
    all.add(pick(random, all));
    all.add(pick(random, all));
    Collections.shuffle(all, random);
    return all;
  }

  private static <T> T pick(Random random, List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
