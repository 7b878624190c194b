package org.jobverdict.facts.sacct;

/**
 * Columns that a dump lacked.
 *
 * @param columns as they are given to {@code sacct --format}
 * @param gain what they would show, as a phrase such as "CPU use"
 */
public record ColumnHint(String columns, String gain) {}
