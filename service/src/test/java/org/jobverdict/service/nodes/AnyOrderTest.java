package org.jobverdict.service.nodes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jobverdict.facts.node.NodeEvent;
import org.jobverdict.facts.node.NodeReport;
import org.jobverdict.facts.node.Outage;
import org.jobverdict.facts.node.Snapshot;
import org.jobverdict.facts.node.history.AvailabilityTally;
import org.jobverdict.facts.node.history.Causes;
import org.jobverdict.facts.node.history.Change;
import org.jobverdict.facts.node.history.Coverage;
import org.jobverdict.facts.node.history.Downtime;
import org.jobverdict.facts.node.history.NodeAccount;
import org.jobverdict.facts.node.history.NodeTimeline;
import org.jobverdict.facts.node.history.Observation;
import org.jobverdict.facts.node.history.Span;
import org.jobverdict.facts.node.history.Spans;
import org.jobverdict.facts.node.history.Steps;
import org.jobverdict.facts.node.history.Track;
import org.jobverdict.facts.node.read.NodeReader;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jobverdict.service.Api;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** The arithmetic alone, over many more stories than PostgreSQL has time for. */
class AnyOrderTest {
  @Test
  void anyOrderOfSnapshotsGivesTheIntervalsAndAvailabilityOfARecount() throws Exception {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      Story story = Story.of(random, 3, 2 + random.nextInt(20));
      MinuteRecount recount = new MinuteRecount(story);
      Memory memory = new Memory(story.shuffled(random));
      assertThat(new Memory(story.shuffled(random)).changes)
          .as("seed %d", seed)
          .isEqualTo(memory.changes);
      List<Outage> outages = new ArrayList<>();
      List<NodeAccount> accounts = new ArrayList<>();
      Observation observation =
          new Observation(memory.coverage, new Spans(memory.history), memory.coverage.extent());
      for (String node : recount.nodes()) {
        assertThat(memory.timeline(node, Track.STATE).intervals(Span.ALWAYS))
            .map(interval -> NodesTest.line(Api.JSON.valueToTree(NodeInterval.of(node, interval))))
            .as("seed %d", seed)
            .isEqualTo(recount.intervals(node));
        List<Downtime> downtimes = memory.timeline(node, Track.CONDITION).downtimes(Span.ALWAYS);
        downtimes.forEach(downtime -> outages.add(downtime.of(node)));
        accounts.add(
            new NodeAccount(
                node,
                observation.of(number(node)),
                observation.life(number(node)),
                memory.steps(Track.PARTITIONS, node),
                downtimes));
      }
      assertThat(outages).as("seed %d", seed).isEqualTo(recount.outages());
      int from = random.nextInt(300);
      int to = from + 1 + random.nextInt(600);
      Span period = Span.of(Story.time(from), Story.time(to));
      for (String partition : Arrays.asList(null, "gpu")) {
        AvailabilityTally tally = new AvailabilityTally(new Causes(story.incidents()));
        accounts.forEach(
            node ->
                tally.add(
                    node,
                    partition == null
                        ? List.of(period)
                        : node.byPartition(period).getOrDefault(partition, List.of())));
        ObjectNode answer = Api.JSON.valueToTree(tally.figures());
        recount.check(
            answer.set("reasons", Api.JSON.valueToTree(tally.reasons())), from, to, partition);
      }
    }
  }

  private static int number(String node) {
    return Integer.parseInt(node.substring(1));
  }

  /** Stands in for the tables. */
  private static final class Memory {
    private final Map<String, NavigableMap<Long, String>> changes = new HashMap<>();
    private final Map<String, NavigableSet<Long>> polls = new HashMap<>();
    private final Map<String, List<NodeTimeline.Event>> events = new HashMap<>();
    private final List<Span> history = new ArrayList<>();
    private Coverage coverage = new Coverage(List.of());

    Memory(List<Object> deliveries) throws UnreadableInputException {
      for (Object delivery : deliveries) {
        if (delivery instanceof Story.Poll poll) {
          add(Story.time(poll.at()), NodeReader.read(poll.text().getBytes(UTF_8), ZoneOffset.UTC));
        } else if (delivery instanceof Story.EventList list) {
          history.add(Span.of(Story.time(list.from()), Story.time(list.at())));
          for (NodeEvent event :
              NodeReader.read(list.text().getBytes(UTF_8), ZoneOffset.UTC).events()) {
            Span span =
                Span.of(event.from(), requireNonNullElse(event.to(), Story.time(list.at())));
            events
                .computeIfAbsent(event.node(), node -> new ArrayList<>())
                .add(new NodeTimeline.Event(span, event.state()));
          }
        }
      }
    }

    private void add(Instant at, Snapshot snapshot) {
      for (NodeReport report : snapshot.nodes()) {
        for (Track track : Track.values()) {
          if (track.toldBy(report) != null) {
            place(track, report.node(), at.toEpochMilli(), track.toldBy(report));
          }
        }
      }
      coverage =
          coverage.plus(
              Delivery.held(at),
              Polls.bits(snapshot.nodes().stream().map(report -> number(report.node())).toList()));
    }

    private void place(Track track, String node, long at, String told) {
      Steps steps = steps(track, node);
      NavigableSet<Long> times = polls.computeIfAbsent(track + node, key -> new TreeSet<>());
      String value = times.add(at) ? told : track.merge(steps.at(at), told);
      Long next = times.higher(at);
      for (Change change :
          Change.toPlace(
              steps.at(at - 1),
              new Change(0, at, value),
              next == null ? null : new Change(0, next, steps.at(next)))) {
        steps.changes().compute(change.at(), (time, old) -> change.value());
      }
    }

    Steps steps(Track track, String node) {
      return new Steps(changes.computeIfAbsent(track + node, key -> new TreeMap<>()));
    }

    NodeTimeline timeline(String node, Track track) {
      return new NodeTimeline(
          coverage.of(number(node)),
          new Spans(history),
          steps(track, node),
          steps(Track.REASON, node),
          steps(Track.PARTITIONS, node),
          events.getOrDefault(node, List.of()));
    }
  }
}
