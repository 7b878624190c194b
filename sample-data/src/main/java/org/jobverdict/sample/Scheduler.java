package org.jobverdict.sample;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jobverdict.sample.YearJob.Seat;
import org.jspecify.annotations.Nullable;

/** Starts jobs in the order of submission, each on the first nodes that have room for it. */
final class Scheduler {
  private static final long FIRST_ID = 700_001;
  private static final long LONGEST_WAIT = Trouble.hours(30);
  private static final long RETRY_SECONDS = 600;

  /** A time in which a node takes no new job; if it is foreseen, none may reach into it either. */
  private record Closure(long from, long to, boolean foreseen) {}

  private final List<Trouble> troubles;
  private final List<Trouble> stalls;
  private final Map<Node, long[]> freeFrom = new HashMap<>();
  private final Map<Node, List<Closure>> closures = new HashMap<>();
  private long nextId = FIRST_ID;

  Scheduler(List<Trouble> troubles) {
    this.troubles = troubles;
    stalls = troubles.stream().filter(each -> each.effect() == Trouble.Effect.STALL).toList();
    troubles.stream()
        .filter(trouble -> trouble.state() != null)
        .forEach(
            trouble ->
                Node.ALL.stream()
                    .filter(node -> trouble.covers(node.name()))
                    .forEach(
                        node ->
                            closures(node)
                                .add(
                                    new Closure(
                                        trouble.from(), trouble.to(), trouble.foreseen()))));
  }

  /** Keeps a node clear for a job that {@link #startOn} will start at its submit time. */
  void reserve(Request request, Node node) {
    closures(node).add(new Closure(request.submit(), request.submit() + request.seconds(), true));
  }

  YearJob startOn(Request request, Node node) {
    List<Integer> quarters =
        IntStream.range(0, node.quartersFor(request.cores(), request.gpus())).boxed().toList();
    return job(request, request.submit(), List.of(new Seat(node, quarters)));
  }

  /** Null if its owner would not wait that long. */
  @Nullable YearJob start(Request request) {
    List<Node> partition =
        Node.ALL.stream()
            .filter(node -> node.partition().equals(request.habit().partition()))
            .toList();
    for (long wait = 1 + request.submit() % 20; wait < LONGEST_WAIT; wait += RETRY_SECONDS) {
      long start = request.submit() + wait;
      List<Seat> seats = new ArrayList<>();
      for (int i = 0; i < partition.size() && seats.size() < request.nodes(); i++) {
        Seat seat = seat(partition.get(i), request, start);
        if (seat != null) {
          seats.add(seat);
        }
      }
      if (seats.size() == request.nodes()) {
        YearJob job = job(request, start, seats);
        seats.forEach(
            seat -> seat.quarters().forEach(quarter -> freeFrom(seat.node())[quarter] = job.end()));
        return job;
      }
    }
    return null;
  }

  private @Nullable Seat seat(Node node, Request request, long start) {
    int needed = node.quartersFor(request.cores(), request.gpus());
    long[] free = freeFrom(node);
    List<Integer> quarters = new ArrayList<>();
    for (int quarter = 0; quarter < Node.QUARTERS && quarters.size() < needed; quarter++) {
      if (free[quarter] <= start) {
        quarters.add(quarter);
      }
    }
    long end = start + request.seconds();
    return quarters.size() < needed
            || closures(node).stream()
                .anyMatch(
                    closed ->
                        start < closed.to() && closed.from() <= (closed.foreseen() ? end : start))
        ? null
        : new Seat(node, quarters);
  }

  private YearJob job(Request request, long start, List<Seat> seats) {
    long planned = start + request.seconds();
    long end = planned;
    for (Trouble trouble : troubles) {
      if (trouble.effect() == Trouble.Effect.DOWN
          && start < trouble.from()
          && trouble.from() < end
          && seats.stream().anyMatch(seat -> trouble.covers(seat.node().name()))) {
        end = trouble.from();
      }
    }
    return new YearJob(
        nextId++,
        request,
        start,
        end,
        end < planned ? "NODE_FAIL" : request.state(),
        seats,
        stalls);
  }

  private long[] freeFrom(Node node) {
    return freeFrom.computeIfAbsent(node, none -> new long[Node.QUARTERS]);
  }

  private List<Closure> closures(Node node) {
    return closures.computeIfAbsent(node, none -> new ArrayList<>());
  }
}
