package org.jobverdict.rules.verdict;

/**
 * A value past its threshold. It is a fact for later rules, and a part of the verdict.
 *
 * @param level from 0, at the threshold, to 1
 * @param high NaN where an upper-bound indicator has none
 * @param atMost whether the value is only an upper bound
 */
public record Indicator(
    String id, double level, double value, double low, double high, boolean atMost) {}
