package org.jobverdict.cli.summary;

import org.jobverdict.cli.terminal.Figures;
import org.jspecify.annotations.Nullable;

/** A sum that remembers when terms were not known, so that it never passes them off as zero. */
final class Hours {
  private double sum;
  private long unknown;

  void add(@Nullable Double hours) {
    if (hours == null) {
      unknown++;
    } else {
      sum += hours;
    }
  }

  double sum() {
    return sum;
  }

  /** How many jobs the sum leaves out. */
  long unknown() {
    return unknown;
  }

  String text() {
    return sum == 0 && unknown > 0 ? "?" : Figures.amount(sum);
  }

  String shareOf(Hours all) {
    return all.sum == 0 ? "" : Figures.percent(100 * partOf(all));
  }

  double partOf(Hours all) {
    return all.sum == 0 ? 0 : sum / all.sum;
  }
}
