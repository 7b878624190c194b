package org.jobverdict.facts.series;

import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Parts that are all there throughout, as CPUs and GPUs are: a gap in one is a gap in the sum. */
final class FixedSum implements Sum {
  private final BitSet numbered = new BitSet();
  private final Set<String> named = new HashSet<>();
  private Curve sum;

  FixedSum(Grid grid) {
    sum = new Curve(grid);
  }

  @Override
  public void add(Series series, Curve curve) {
    int before = parts();
    int number = Holdings.number(series.key().part());
    if (number >= 0) {
      numbered.set(number);
    } else {
      named.add(series.key().part());
    }
    if (before == 0) {
      sum = curve.times(1);
    } else if (parts() > before) {
      sum.add(curve);
    }
  }

  @Override
  public int parts() {
    return numbered.cardinality() + named.size();
  }

  @Override
  public Curve curve() {
    return sum;
  }
}
