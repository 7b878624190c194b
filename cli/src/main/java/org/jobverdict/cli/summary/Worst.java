package org.jobverdict.cli.summary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Keeps those that wasted most. Core-hours and GPU-hours have no rate of exchange, so each gets
 * half of the places. Of equals, the first to be offered stays.
 */
final class Worst<T> {
  private static final int PLACES = 10;

  private final ToDoubleFunction<T> coreHours;
  private final ToDoubleFunction<T> gpuHours;
  private final List<T> byCores = new ArrayList<>();
  private final List<T> byGpus = new ArrayList<>();

  Worst(ToDoubleFunction<T> coreHours, ToDoubleFunction<T> gpuHours) {
    this.coreHours = coreHours;
    this.gpuHours = gpuHours;
  }

  void offer(T item) {
    place(item, byCores, coreHours, PLACES);
    if (gpuHours.applyAsDouble(item) > 0) {
      place(item, byGpus, gpuHours, PLACES / 2);
    }
  }

  List<T> list() {
    List<T> worst = new ArrayList<>(byGpus);
    for (T item : byCores) {
      if (worst.size() < PLACES && !worst.contains(item)) {
        worst.add(item);
      }
    }
    worst.sort(Comparator.comparingDouble(coreHours).thenComparingDouble(gpuHours).reversed());
    return worst;
  }

  private void place(T item, List<T> ranking, ToDoubleFunction<T> hours, int places) {
    int at = ranking.size();
    while (at > 0 && hours.applyAsDouble(ranking.get(at - 1)) < hours.applyAsDouble(item)) {
      at--;
    }
    ranking.add(at, item);
    if (ranking.size() > places) {
      ranking.remove(places);
    }
  }
}
