package org.jobverdict.facts.series;

/** The series of one name on one node, added up over their parts. */
sealed interface Sum permits FixedSum, LooseSum {
  /** The curve is the series' own, and is not empty. A part that is there already is ignored. */
  void add(Series series, Curve curve);

  int parts();

  Curve curve();
}
