package org.jobverdict.rules.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;
import org.junit.jupiter.api.Test;

/** Holds the sliding counts to a recount from nothing at every moment. */
class WindowTest {
  private static final long LENGTH = 600_000;
  private static final long MINUTE = 60_000;

  @Test
  void countsEqualARecount() {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      List<Event> events = new ArrayList<>();
      Window window = new Window(ValueType.CLUSTER, "c", 8, LENGTH);
      List<JobEnding> endings = new ArrayList<>();
      long at = 0;
      for (int i = 0; i < 150; i++) {
        at += random.nextInt(50) == 0 ? 1000 * MINUTE : random.nextInt(4) * MINUTE;
        events.add(event(i, at, random));
        window.add(events.get(i));
        endings.add(
            new JobEnding(
                "e" + i,
                null,
                null,
                List.of(),
                Instant.ofEpochMilli(at),
                random.nextBoolean() ? "FAILED" : "COMPLETED",
                false));
        window.endings.add(endings.get(i));
      }
      for (Event event : events) {
        assertThat(window.at(event.at()).counts())
            .as("seed %d", seed)
            .isEqualTo(recount(events, endings, event.at()));
      }
    }
  }

  @Test
  void aServicesSecondsEqualARecountByTheMinute() {
    Random random = new Random(1);
    ServiceWindow window = new ServiceWindow(LENGTH);
    List<String> minutes = new ArrayList<>();
    while (minutes.size() < 2000) {
      String state = List.of("ok", "warning", "critical", "").get(random.nextInt(4));
      long from = minutes.size() * MINUTE;
      minutes.addAll(Collections.nCopies(1 + random.nextInt(15), state));
      if (!state.isEmpty()) {
        window.add(
            new Event(
                0,
                Trouble.SERVICE,
                from,
                minutes.size() * MINUTE,
                false,
                "fs",
                null,
                List.of(),
                List.of(),
                state,
                1));
      }
    }
    for (int now = 0; now < minutes.size(); now++) {
      List<String> past = minutes.subList(Math.max(0, now - 10), now);
      Service expected =
          new Service(
              "fs",
              minutes.get(now),
              1,
              60.0 * Collections.frequency(past, "warning"),
              60.0 * Collections.frequency(past, "critical"));
      assertThat(window.at(now * MINUTE)).isEqualTo(minutes.get(now).isEmpty() ? null : expected);
    }
  }

  private static Event event(int number, long at, Random random) {
    Trouble kind = Trouble.values()[random.nextInt(4)];
    int width = kind == Trouble.OUTAGE ? 1 : random.nextInt(4);
    List<String> nodes = random.ints(0, 8).distinct().limit(width).mapToObj(n -> "n" + n).toList();
    String user = random.nextInt(6) == 0 ? null : "u" + random.nextInt(4);
    return new Event(
        number,
        kind,
        at,
        at + random.nextInt(5) * MINUTE,
        false,
        "s",
        user,
        List.of(),
        nodes,
        null,
        Double.NaN);
  }

  private static Counts recount(List<Event> all, List<JobEnding> endings, long now) {
    List<Event> outages = within(all, now, Trouble.OUTAGE);
    List<Event> failures = within(all, now, Trouble.FAILURE, Trouble.LAUNCH_ERROR);
    List<Event> errors = within(all, now, Trouble.LAUNCH_ERROR);
    List<Event> stalls = within(all, now, Trouble.STALL);
    List<JobEnding> before = ended(endings, now - LENGTH - 1440 * MINUTE, now - LENGTH - 1);
    return new Counts(
        "c",
        8,
        ended(endings, now - LENGTH, now).size(),
        before.size() < 20
            ? Double.NaN
            : (double) before.stream().filter(JobEnding::failed).count() / before.size(),
        outages.size(),
        nodes(outages),
        outages.stream().mapToDouble(each -> (each.until() - each.at()) / 1000.0).max().orElse(0),
        failures.size(),
        Set.copyOf(users(failures)).size(),
        nodes(failures),
        spread(users(failures)),
        spread(failures.stream().flatMap(each -> each.nodes().stream().limit(1)).toList()),
        errors.size(),
        Set.copyOf(users(errors)).size(),
        stalls.size(),
        Set.copyOf(users(stalls)).size(),
        nodes(stalls));
  }

  private static List<Event> within(List<Event> all, long now, Trouble... kinds) {
    return all.stream()
        .filter(each -> each.at() >= now - LENGTH && each.at() <= now)
        .filter(each -> List.of(kinds).contains(each.kind()))
        .toList();
  }

  private static List<JobEnding> ended(List<JobEnding> all, long from, long to) {
    return all.stream()
        .filter(each -> each.end().toEpochMilli() >= from && each.end().toEpochMilli() <= to)
        .toList();
  }

  private static List<String> users(List<Event> events) {
    return events.stream().map(Event::user).filter(Objects::nonNull).toList();
  }

  private static double nodes(List<Event> events) {
    return (double) events.stream().flatMap(each -> each.nodes().stream()).distinct().count();
  }

  private static double spread(List<String> names) {
    double pairs = names.stream().mapToInt(name -> Collections.frequency(names, name)).sum();
    return names.isEmpty() ? 0 : names.size() * names.size() / pairs;
  }
}
