package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.jobverdict.facts.incident.IncidentNote;
import org.jobverdict.facts.node.Outage;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a story comes to by the manual's definitions, looking at each minute on its own. */
final class MinuteRecount {
  private final Story story;
  private final Map<String, List<Minute>> byNode = new TreeMap<>();

  /** The state is null where none is known; {@code seen} is the minute of its poll, or -1. */
  private record Minute(
      boolean observed, @Nullable String state, String reason, String partitions, int seen) {
    boolean unavailable() {
      return state != null && Story.unavailable(state);
    }
  }

  private record Told(int at, Story.Line line) {}

  MinuteRecount(Story story) {
    this.story = story;
    story
        .polls()
        .forEach(
            poll ->
                poll.lines().forEach(line -> byNode.computeIfAbsent(line.node(), this::minutes)));
    story
        .lists()
        .forEach(
            list ->
                list.events()
                    .forEach(event -> byNode.computeIfAbsent(event.node(), this::minutes)));
  }

  Set<String> nodes() {
    return byNode.keySet();
  }

  /** One line for each stretch: from, to, state, reason, partitions, source. */
  List<String> intervals(String node) {
    List<String> texts = byNode.get(node).stream().map(MinuteRecount::text).toList();
    return runs(minute -> texts.get(minute)).stream()
        .map(run -> Story.time(run[0]) + " " + Story.time(run[1]) + " " + texts.get(run[0]))
        .toList();
  }

  private static String text(Minute minute) {
    if (minute.state() == null) {
      return "";
    }
    String state = minute.state().replace("maint", "maintenance").replace("*", " not-responding");
    return String.join(
        "|",
        state,
        minute.reason(),
        minute.partitions(),
        minute.seen() < 0 ? "events" : "snapshots");
  }

  List<Outage> outages() {
    List<Outage> outages = new ArrayList<>();
    byNode.forEach(
        (node, minutes) -> {
          for (int[] run : downRuns(minutes)) {
            boolean ended = minutes.get(run[1]).observed();
            int seen = minutes.get(run[1] - 1).seen();
            String reason = reason(minutes, run, run[0]);
            outages.add(
                new Outage(
                    node,
                    Story.time(run[0]),
                    ended ? Story.time(run[1]) : null,
                    Story.time(ended || seen < 0 ? run[1] : seen),
                    minutes.get(run[0]).state().equals("maint"),
                    run[0] > 0 && minutes.get(run[0] - 1).observed(),
                    reason.isEmpty() ? null : reason));
          }
        });
    return outages;
  }

  /** Minutes and counts by name, for a partition or, if that is null, the cluster. */
  Map<String, Long> figures(int from, int to, @Nullable String partition) {
    Map<String, Long> sums = new TreeMap<>();
    byNode.forEach(
        (node, minutes) -> {
          IntPredicate counts =
              minute ->
                  minute >= from
                      && minute < to
                      && (partition == null
                          || minutes.get(minute).partitions().contains(partition));
          sums.merge(
              "observed",
              IntStream.range(from, to)
                  .filter(counts)
                  .filter(minute -> minutes.get(minute).observed())
                  .count(),
              Long::sum);
          for (int[] run : downRuns(minutes)) {
            Consumer<String> count = name -> sums.merge(name, 1L, Long::sum);
            int[] counted = IntStream.range(run[0], run[1]).filter(counts).toArray();
            for (int minute : counted) {
              String cause = cause(node, run, minute);
              boolean planned =
                  cause.equals("incident power-work")
                      || minutes.get(minute).state().equals("maint");
              count.accept("unavailable");
              count.accept("because " + cause);
              count.accept(planned ? "planned" : minute == run[0] ? "failures" : "other");
            }
            if (counted.length > 0) {
              count.accept("outages");
            }
            if (counts.test(run[1] - 1) && minutes.get(run[1]).observed()) {
              count.accept("repairs");
              sums.merge("repairing", (long) run[1] - run[0], Long::sum);
            }
          }
        });
    return sums;
  }

  /** Compares an answer, as JSON with its list of reasons. */
  void check(JsonNode answer, int from, int to, @Nullable String partition) {
    Map<String, Long> sums = figures(from, to, partition);
    ToLongFunction<String> sum = name -> sums.getOrDefault(name, 0L);
    long available = sum.applyAsLong("observed") - sum.applyAsLong("unavailable");
    for (String name : List.of("observed", "unavailable", "planned")) {
      assertThat(answer.get(name + "Seconds").asLong())
          .as(name)
          .isEqualTo(60 * sum.applyAsLong(name));
    }
    for (String name : List.of("outages", "failures")) {
      assertThat(answer.get(name).asLong()).as(name).isEqualTo(sum.applyAsLong(name));
    }
    if (partition == null) {
      assertThat(answer.get("unobservedSeconds").asLong())
          .isEqualTo(60 * ((long) byNode.size() * (to - from) - sum.applyAsLong("observed")));
    }
    ratio(answer, "overallPercent", 100 * available, sum.applyAsLong("observed"));
    ratio(
        answer,
        "scheduledPercent",
        100 * available,
        sum.applyAsLong("observed") - sum.applyAsLong("planned"));
    ratio(
        answer,
        "meanTimeToRepairSeconds",
        60 * sum.applyAsLong("repairing"),
        sum.applyAsLong("repairs"));
    ratio(answer, "meanTimeBetweenFailuresSeconds", 60 * available, sum.applyAsLong("failures"));
    ratio(
        answer,
        "unexplainedPercent",
        100 * sum.applyAsLong("because unexplained "),
        sum.applyAsLong("unavailable"));
    Map<String, Long> reasons = new TreeMap<>();
    for (JsonNode reason : answer.get("reasons")) {
      reasons.put(
          "because " + reason.get("source").asString() + " " + reason.get("reason").stringValue(""),
          reason.get("unavailableSeconds").asLong() / 60);
    }
    sums.keySet().removeIf(name -> !name.startsWith("because"));
    assertThat(reasons).isEqualTo(sums);
  }

  private static void ratio(JsonNode answer, String name, long part, long whole) {
    if (whole == 0) {
      assertThat(answer.get(name).isNull()).as(name).isTrue();
    } else {
      assertThat(answer.get(name).asDouble())
          .as(name)
          .isCloseTo((double) part / whole, Offset.offset(0.001));
    }
  }

  private String cause(String node, int[] run, int minute) {
    Instant time = Story.time(minute);
    for (IncidentNote incident : story.incidents()) {
      if (!time.isBefore(incident.from())
          && (incident.to() == null || time.isBefore(incident.to()))
          && (incident.nodes().isEmpty() || incident.nodes().contains(node))) {
        return "incident " + incident.reason();
      }
    }
    String reason = reason(byNode.get(node), run, minute);
    if (!reason.isEmpty()) {
      return "slurm " + reason;
    }
    return byNode.get(node).get(minute).state().equals("maint") ? "maintenance " : "unexplained ";
  }

  /** The latest reason within the outage so far, or else the first to come. */
  private static String reason(List<Minute> minutes, int[] run, int minute) {
    return IntStream.concat(
            IntStream.rangeClosed(0, minute - run[0]).map(back -> minute - back),
            IntStream.range(minute, run[1]))
        .mapToObj(each -> minutes.get(each).reason())
        .filter(reason -> !reason.isEmpty())
        .findFirst()
        .orElse("");
  }

  private static List<int[]> downRuns(List<Minute> minutes) {
    return runs(minute -> minutes.get(minute).unavailable() ? "down" : "");
  }

  /** The stretches of one text that is not empty. */
  private static List<int[]> runs(IntFunction<String> text) {
    List<int[]> runs = new ArrayList<>();
    int from = 0;
    for (int minute = 1; minute <= Story.MINUTES; minute++) {
      if (!text.apply(minute).equals(text.apply(from))) {
        if (!text.apply(from).isEmpty()) {
          runs.add(new int[] {from, minute});
        }
        from = minute;
      }
    }
    return runs;
  }

  private List<Minute> minutes(String node) {
    List<Told> told = new ArrayList<>();
    story
        .polls()
        .forEach(
            poll ->
                poll.lines().stream()
                    .filter(line -> line.node().equals(node))
                    .forEach(line -> told.add(new Told(poll.at(), line))));
    return IntStream.rangeClosed(0, Story.MINUTES)
        .mapToObj(minute -> minute(node, told, minute))
        .toList();
  }

  private Minute minute(String node, List<Told> told, int minute) {
    int firstPartition =
        told.stream()
            .filter(each -> each.line().partition() != null)
            .mapToInt(Told::at)
            .min()
            .orElse(0);
    Set<String> members = new TreeSet<>();
    latest(told, Math.max(minute, firstPartition), line -> line.partition() != null)
        .forEach(each -> members.add(each.line().partition()));
    String partitions = String.join(",", members);
    List<Told> states = latest(told, minute, line -> true);
    if (!states.isEmpty() && minute < states.get(0).at() + 120) {
      String state =
          states.stream()
              .map(each -> each.line().state())
              .max(Comparator.comparingInt(Story.STATES::indexOf))
              .orElseThrow();
      String reason =
          latest(
                  told,
                  minute,
                  line ->
                      !Story.unavailable(line.state())
                          || (line.reason() != null && !line.reason().isEmpty()))
              .stream()
              .map(each -> requireNonNullElse(each.line().reason(), ""))
              .max(Comparator.comparingInt(String::length))
              .orElse("");
      return new Minute(true, state, reason, partitions, states.get(0).at());
    }
    boolean listed = false;
    for (Story.EventList list : story.lists()) {
      if (list.from() <= minute && minute < list.at()) {
        listed = true;
        for (Story.Event event : list.events()) {
          if (event.node().equals(node) && event.from() <= minute && minute < event.to()) {
            return new Minute(true, "down", event.reason(), partitions, -1);
          }
        }
      }
    }
    return new Minute(listed, null, "", partitions, -1);
  }

  /** Of the lines that tell something, those of the latest minute up to the given one. */
  private static List<Told> latest(List<Told> told, int minute, Predicate<Story.Line> tells) {
    List<Told> latest = new ArrayList<>();
    for (Told each : told) {
      if (each.at() <= minute && tells.test(each.line())) {
        latest.removeIf(earlier -> earlier.at() < each.at());
        latest.add(each);
      }
    }
    return latest;
  }
}
