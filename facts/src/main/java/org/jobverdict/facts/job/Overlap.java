package org.jobverdict.facts.job;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Adds up the peaks of steps that ran at the same time. The largest step alone is no upper bound:
 * four steps side by side, each keeping one of four GPUs busy, would look like a job at 25 %.
 */
final class Overlap {
  private static final double SHORTEST_SECONDS = 0.5;
  private static final Comparator<Change> IN_TIME =
      Comparator.comparingDouble(Change::at).thenComparingDouble(Change::by);

  private Overlap() {}

  /** NaN if no step has the figure. A step with no times is taken to have run throughout. */
  static double peak(Collection<Step> steps, ToDoubleFunction<Step> figure) {
    List<Change> changes = new ArrayList<>();
    double level = 0;
    boolean any = false;
    for (Step step : steps) {
      double value = figure.applyAsDouble(step);
      if (Double.isNaN(value)) {
        continue;
      }
      any = true;
      double end = step.end() >= step.start() ? step.end() : step.start() + step.elapsedSeconds();
      if (Double.isNaN(end)) {
        level += value;
      } else {
        changes.add(new Change(step.start(), value));
        changes.add(new Change(Math.max(end, step.start() + SHORTEST_SECONDS), -value));
      }
    }
    changes.sort(IN_TIME);
    double peak = level;
    for (Change change : changes) {
      level += change.by();
      peak = Math.max(peak, level);
    }
    return any ? peak : Double.NaN;
  }

  /** The time in which any of the steps ran. A step with no start is taken to have run alone. */
  static double seconds(List<Step> steps) {
    double seconds = 0;
    double reached = Double.NEGATIVE_INFINITY;
    for (Step step : steps.stream().sorted(Comparator.comparingDouble(Step::start)).toList()) {
      double end = step.start() + step.durationSeconds();
      if (Double.isNaN(end)) {
        seconds += step.durationSeconds();
      } else if (end > reached) {
        seconds += end - Math.max(reached, step.start());
        reached = end;
      }
    }
    return seconds;
  }

  private record Change(double at, double by) {}
}
