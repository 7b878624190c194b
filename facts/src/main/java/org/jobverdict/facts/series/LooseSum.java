package org.jobverdict.facts.series;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Parts that come and go, as tasks and devices do. There is a gap where none is there, and where a
 * task that went on lost its samples.
 */
final class LooseSum implements Sum {
  private final Grid grid;
  private final Set<String> parts = new HashSet<>();
  private final TreeMap<Long, Long> measured = new TreeMap<>();
  private final BitSet lost = new BitSet();
  private final double[] amount;
  private final double[] low;
  private final double[] high;
  private final double[] highestPart;

  LooseSum(Grid grid) {
    this.grid = grid;
    amount = new double[grid.slots()];
    low = new double[grid.slots()];
    high = new double[grid.slots()];
    highestPart = new double[grid.slots()];
    Arrays.fill(low, Double.NaN);
    Arrays.fill(high, Double.NaN);
    Arrays.fill(highestPart, Double.NEGATIVE_INFINITY);
  }

  @Override
  public void add(Series series, Curve curve) {
    if (!parts.add(series.key().part())) {
      return;
    }
    for (int slot = 0; slot < amount.length; slot++) {
      if (curve.has(slot)) {
        amount[slot] += curve.mean[slot] * curve.seconds[slot];
        highestPart[slot] = Math.max(highestPart[slot], curve.high[slot]);
        if (series.key().job().isEmpty() || aliveAtStart(series, slot)) {
          low[slot] = curve.low[slot] + (Double.isNaN(low[slot]) ? 0 : low[slot]);
          high[slot] = curve.high[slot] + (Double.isNaN(high[slot]) ? 0 : high[slot]);
        }
      } else if (!series.key().job().isEmpty() && aliveAtStart(series, slot)) {
        lost.set(slot);
      }
    }
    Kind.Range range = Kind.range(series.key().name());
    for (int i = 0; i < series.size(); i++) {
      if (range.holds(series.min(i), series.mean(i), series.max(i))
          && !Curve.foreign(series, i, grid)) {
        cover(Math.max(grid.from(), series.second(i)), Math.min(grid.to(), series.until(i)));
      }
    }
  }

  /** The peaks of a step that ends in a slot and of one that begins in it were not at once. */
  private boolean aliveAtStart(Series task, int slot) {
    return task.second(0) <= grid.start(slot) && grid.start(slot) <= task.second(task.size() - 1);
  }

  private void cover(long from, long to) {
    if (from >= to) {
      return;
    }
    Map.Entry<Long, Long> before = measured.floorEntry(from);
    long start = before != null && before.getValue() >= from ? before.getKey() : from;
    long end = to;
    for (Map.Entry<Long, Long> next = measured.ceilingEntry(start);
        next != null && next.getKey() <= end;
        next = measured.ceilingEntry(start)) {
      end = Math.max(end, next.getValue());
      measured.remove(next.getKey());
    }
    measured.put(start, end);
  }

  @Override
  public int parts() {
    return parts.size();
  }

  @Override
  public Curve curve() {
    Curve curve = new Curve(grid);
    measured.forEach(
        (from, to) -> {
          for (int slot = grid.slot(from); slot <= grid.slot(to - 1); slot++) {
            curve.seconds[slot] +=
                (double) (Math.min(to, grid.end(slot)) - Math.max(from, grid.start(slot)));
          }
        });
    lost.stream().forEach(slot -> curve.seconds[slot] = 0);
    for (int slot = 0; slot < amount.length; slot++) {
      if (curve.has(slot)) {
        double mean = amount[slot] / curve.seconds[slot];
        curve.mean[slot] = mean;
        curve.low[slot] = Double.isNaN(low[slot]) ? mean : Math.min(mean, low[slot]);
        curve.high[slot] = high[slot] > highestPart[slot] ? high[slot] : highestPart[slot];
      }
    }
    curve.average = curve.slots().mapToDouble(slot -> amount[slot]).sum() / curve.covered();
    return curve;
  }
}
