package org.jobverdict.facts.series;

/**
 * What a series measures, and where.
 *
 * @param name one of {@link SeriesNames}, or a site's own
 * @param part empty for the whole node; else a CPU number, a GPU index, a device or step.task
 * @param job the raw id of the job if the series is that job's own, else empty
 */
public record SeriesKey(String node, String name, String part, String job) {
  /** Whether the part is step.task. A PCI address has a dot too. */
  public boolean ofTask() {
    return part.contains(".") && !part.contains(":");
  }
}
