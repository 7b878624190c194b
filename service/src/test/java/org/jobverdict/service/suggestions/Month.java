package org.jobverdict.service.suggestions;

import static org.jobverdict.service.suggestions.Site.event;
import static org.jobverdict.service.suggestions.Site.job;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** An invented March of 48 nodes and 20 users, as the requests that would deliver it. */
final class Month {
  private static final int DAYS = 31;
  private static final int JOBS_A_DAY = 60;

  private final Random random = new Random(2025);
  private final List<StringBuilder> jobsByWeek = weeks();
  private final List<StringBuilder> eventsByWeek = weeks();
  private final List<Consumer<Site>> snapshots = new ArrayList<>();
  private int lastJob;

  static Instant at(int day, int hour, int minute) {
    return Instant.parse("2025-03-01T00:00:00Z")
        .plus(Duration.ofDays(day - 1L).plusHours(hour).plusMinutes(minute));
  }

  /** Ordinary failures, one user's failing array, planned maintenance and short reboots. */
  static Month quiet() {
    Month month = new Month();
    month.ordinaryJobs();
    for (int task = 0; task < 200; task++) {
      month.add(
          "90000_" + task,
          "u7",
          "FAILED",
          at(9, 14, 0).plusSeconds(task * 2L),
          3,
          node(1 + task % 10));
    }
    for (int node = 1; node <= 40; node++) {
      month.down(node(node), at(11, 6, 0), Duration.ofHours(8), "MAINT", "Planned update");
      month.down(
          node(node),
          at(1, 3, 0).plus(Duration.ofHours(17L * node)),
          Duration.ofMinutes(4 + node % 9),
          "DOWN",
          "Reboot ASAP");
    }
    for (int day = 1; day <= DAYS; day += 10) {
      month.snapshot(at(day, 0, 0), "cn[01-40] batch mixed", "g[1-8] large idle");
    }
    return month;
  }

  /** The quiet month, and one trouble of each kind that needs no time series. */
  static Month troubled() {
    Month month = quiet();
    // Across midnight and the edge of a week; its jobs die, and one node stays down for days.
    for (int node = 1; node <= 16; node++) {
      Instant lost = at(7, 23, 56).plusSeconds(30L * node);
      month.down(node(node), lost, Duration.ofHours(node == 3 ? 70 : 3), "DOWN*", "Not responding");
      month.add(++month.lastJob, "u" + node, "NODE_FAIL", lost, 5000, node(node));
    }
    // Longer than one day's search can see.
    for (int i = 0; i < 14; i++) {
      month.down(
          "g8",
          at(13, 9, 0).plus(Duration.ofHours(7L * i)),
          Duration.ofMinutes(i == 5 ? 50 : 10),
          "DOWN*",
          "Not responding");
    }
    for (int i = 0; i < 8; i++) {
      month.add(++month.lastJob, "u" + i % 4, "FAILED", at(18, 10, 5 * i), 2, "cn20");
    }
    for (int i = 0; i < 30; i++) {
      month.add(
          ++month.lastJob,
          "u" + i % 10,
          "FAILED",
          at(20, 16, 0).plusSeconds(10L * i),
          4000,
          node(21 + i % 15));
    }
    month.down("g5", at(23, 8, 0), Duration.ofDays(6), "DRAIN", "Bad memory");
    // Only snapshots show this one: a quarter of a small partition.
    month.snapshot(at(3, 12, 0), "cn[01-40] batch mixed", "g[1-8] large idle");
    month.snapshot(
        at(3, 12, 5), "cn[01-40] batch mixed", "g[1-2] large down*", "g[3-8] large idle");
    month.snapshot(at(3, 13, 5), "cn[01-40] batch mixed", "g[1-8] large idle");
    return month;
  }

  /** Snapshots, and then the jobs and the events of each week. */
  List<Consumer<Site>> requests() {
    List<Consumer<Site>> requests = new ArrayList<>(snapshots);
    for (int week = 0; week < jobsByWeek.size(); week++) {
      String jobs = jobsByWeek.get(week).toString();
      String events = eventsByWeek.get(week).toString();
      requests.add(site -> site.jobs(jobs));
      requests.add(site -> site.events(events));
    }
    return requests;
  }

  private void ordinaryJobs() {
    for (int i = 0; i < DAYS * JOBS_A_DAY; i++) {
      int luck = random.nextInt(100);
      String state =
          luck < 12 ? "FAILED" : luck < 14 ? "OUT_OF_MEMORY" : luck < 18 ? "TIMEOUT" : "COMPLETED";
      Instant end = at(1, 0, 0).plusSeconds(random.nextInt(DAYS * 86_400));
      add(
          ++lastJob,
          "u" + random.nextInt(20),
          state,
          end,
          luck < 5 ? 4 : 60 + random.nextInt(20_000),
          node(1 + random.nextInt(40)));
    }
  }

  private void add(Object id, String user, String state, Instant end, long seconds, String node) {
    jobsByWeek.get(week(end)).append(job(id, user, state, end, seconds, 0.9, node));
  }

  private void down(String node, Instant from, Duration length, String state, String reason) {
    eventsByWeek.get(week(from)).append(event(node, from, length, state, reason));
  }

  private void snapshot(Instant time, String... rows) {
    snapshots.add(site -> site.snapshot(time, rows));
  }

  private static int week(Instant time) {
    return (int) Duration.between(at(1, 0, 0), time).toDays() / 7;
  }

  private static List<StringBuilder> weeks() {
    return Stream.generate(StringBuilder::new).limit(DAYS / 7 + 1).toList();
  }

  private static String node(int number) {
    return "cn%02d".formatted(number);
  }
}
