package org.jobverdict.sample;

import static java.util.stream.Collectors.joining;
import static org.jobverdict.sample.Trouble.days;
import static org.jobverdict.sample.Trouble.hours;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An invented cluster from a year before some moment to a month after it: its jobs, its nodes and
 * what befell them. The same seed and moment give the same year. Immutable. Times are in seconds
 * since 1970.
 */
public final class DemoYear {
  /** Wasted GPUs until a consultation, and has an idle job running all the same. */
  public static final String USER = "u04";

  /** The idle time after which the shipped policy for GPUs cancels. */
  private static final long CANCELLED_AFTER = hours(3) + 120;

  private static final double JOBS_A_DAY = 23;
  private static final double HEEDED = 0.8;

  /** A talk with a user, who wastes less from then on. */
  public record Consultation(String user, long time, String note) {}

  /** A job that the story needs at a certain time and place. */
  private record Staged(Request request, Node node, boolean cancelled) {}

  private final long now;
  private final List<Trouble> troubles;
  private final Map<String, YearJob> jobs = new LinkedHashMap<>();
  private final List<YearJob> cancelled = new ArrayList<>();

  public DemoYear(long seed, Instant moment) {
    now = moment.getEpochSecond();
    Random random = new Random(seed);
    troubles = List.copyOf(Trouble.before(now, random));
    Scheduler scheduler = new Scheduler(troubles);
    Map<Request, Staged> staged = new LinkedHashMap<>();
    for (Staged each : staged(random)) {
      scheduler.reserve(each.request(), each.node());
      staged.put(each.request(), each);
    }
    List<Request> requests = new ArrayList<>(staged.keySet());
    requests.addAll(requests(random));
    requests.sort(Comparator.comparingLong(Request::submit));
    for (Request request : requests) {
      Staged place = staged.get(request);
      YearJob job =
          place == null ? scheduler.start(request) : scheduler.startOn(request, place.node());
      if (job != null) {
        jobs.put(job.id(), job);
      }
      if (job != null && place != null && place.cancelled()) {
        cancelled.add(job);
      }
    }
  }

  public long beginning() {
    return now - days(365);
  }

  public List<Trouble> troubles() {
    return troubles;
  }

  public List<Consultation> consultations() {
    return List.of(
        new Consultation(
            "u07",
            now - days(240),
            "The analysis is serial. Showed how to run it as an array of one-core jobs."),
        new Consultation(
            USER,
            now - days(150),
            "TensorFlow was installed without CUDA. Switched to the site's module."),
        new Consultation(
            "u12",
            now - days(85),
            "The mesh is too small for so many nodes. Agreed on a scaling test."));
  }

  /** The jobs that a policy warned twice of their idle GPUs, and then cancelled. Oldest first. */
  public List<YearJob> cancelled() {
    return List.copyOf(cancelled);
  }

  public @Nullable YearJob job(String id) {
    return jobs.get(id);
  }

  /** JSON Lines of the chosen jobs that have been submitted by that time, as they stand then. */
  public String jobs(long at, Predicate<YearJob> chosen) {
    return jobs.values().stream()
        .filter(job -> job.submit() <= at)
        .filter(chosen)
        .map(job -> job.json(at))
        .collect(joining());
  }

  /** What {@code sinfo -N -o} prints at that time. */
  public String snapshot(long at) {
    Map<Node, Integer> taken = new HashMap<>();
    jobs.values().stream()
        .filter(job -> job.start() <= at && at < job.end())
        .flatMap(job -> job.seats().stream())
        .forEach(seat -> taken.merge(seat.node(), seat.quarters().size(), Integer::sum));
    StringBuilder text = new StringBuilder("NODELIST|PARTITION|CPUS|MEMORY|GRES|STATE|REASON\n");
    for (Node node : Node.ALL) {
      int quarters = taken.getOrDefault(node, 0);
      String working = quarters == 0 ? "idle" : quarters < Node.QUARTERS ? "mixed" : "allocated";
      text.append(
              node.name()
                  + "|"
                  + node.partition()
                  + "|"
                  + node.cores()
                  + "|"
                  + (Node.MEMORY_BYTES >> 20))
          .append(node.gpus() == 0 ? "|(null)|" : "|gpu:a100:" + node.gpus() + "|")
          .append(
              troubles.stream()
                  .filter(
                      each -> each.state() != null && each.lastsAt(at) && each.covers(node.name()))
                  .map(
                      each ->
                          each.state() + "|" + (each.reason().isEmpty() ? "none" : each.reason()))
                  .findFirst()
                  .orElse(working + "|none"))
          .append('\n');
    }
    return text.toString();
  }

  /** What {@code sacctmgr -P show event} prints of the year, in UTC. */
  public String events() {
    StringBuilder text = new StringBuilder("NodeName|TimeStart|TimeEnd|State|Reason\n");
    for (Trouble trouble : troubles) {
      String end = trouble.to() > now ? "Unknown" : SlurmText.time(trouble.to());
      Node.ALL.stream()
          .filter(node -> trouble.covers(node.name()) && !trouble.reason().isEmpty())
          .map(
              node ->
                  String.join(
                      "|",
                      node.name(),
                      SlurmText.time(trouble.from()),
                      end,
                      trouble.state(),
                      trouble.reason()))
          .forEach(line -> text.append(line).append('\n'));
    }
    return text.toString();
  }

  private List<Request> requests(Random random) {
    List<Habit> deck = new ArrayList<>();
    Stream.concat(Habit.SOUND.stream(), Habit.WASTEFUL.stream())
        .forEach(habit -> deck.addAll(Collections.nCopies(habit.work().weight(), habit)));
    Map<String, Long> consulted =
        consultations().stream().collect(Collectors.toMap(Consultation::user, Consultation::time));
    List<Request> requests = new ArrayList<>();
    for (long hour = beginning(); hour < now + days(30); hour += 3600) {
      // Many draws with a small chance each give the bursts of a Poisson process.
      for (int minute = 0; minute < 60; minute += 5) {
        if (random.nextDouble() < JOBS_A_DAY / 288 * demand(hour)) {
          Habit habit = deck.get(random.nextInt(deck.size()));
          Request request = Request.draw(habit, hour + 60L * minute + random.nextInt(300), random);
          boolean advised =
              hour > consulted.getOrDefault(YearJob.userName(request.user()), Long.MAX_VALUE);
          if (!(advised && Habit.WASTEFUL.contains(habit) && random.nextDouble() < HEEDED)) {
            requests.add(request);
          }
        }
      }
    }
    return requests;
  }

  /** About 1 on average, and more by day and on weekdays. */
  private static double demand(long second) {
    long hour = second / 3600 % 24;
    // 1970 began on a Thursday.
    boolean weekend = (second / 86_400 + 3) % 7 >= 5;
    return (hour >= 8 && hour < 19 ? 1.6 : 0.5) * (weekend ? 0.6 : 1.16);
  }

  private List<Staged> staged(Random random) {
    List<Staged> all = new ArrayList<>();
    for (int ago : new int[] {160, 66, 31, 9}) {
      Request idle = Request.draw(Habit.UNUSED_GPUS, now - days(ago), random);
      all.add(
          new Staged(
              idle.staged(ago == 66 ? 11 : 4, CANCELLED_AFTER, "CANCELLED"),
              Node.named("gpu07"),
              true));
    }
    for (Trouble stall : troubles) {
      if (stall.effect() == Trouble.Effect.STALL) {
        all.add(stage(Habit.TRAINING, 4, stall.from() + 600, 4, "gpu07", random));
        all.add(stage(Habit.SIMULATION, 2, stall.from() - 1800, 5, "cn27", random));
      }
    }
    all.add(stage(Habit.UNUSED_GPUS, 4, now - hours(5), 30, "gpu07", random));
    all.add(stage(Habit.IDLE_SESSION, 9, now - hours(2), 12, "cn31", random));
    all.add(stage(Habit.SERIAL, 13, now - hours(14), 34, "cn27", random));
    all.add(stage(Habit.WAITING_SOLVER, 17, now - hours(7), 22, "cn28", random));
    return all;
  }

  private static Staged stage(
      Habit habit, int user, long submit, int hours, String node, Random random) {
    return new Staged(
        Request.draw(habit, submit, random).staged(user, hours(hours), "COMPLETED"),
        Node.named(node),
        false);
  }
}
