package org.jobverdict.facts.text;

import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a job file cannot say about itself.
 *
 * @param cluster replaces the file's own cluster name
 * @param zone of times that carry none
 * @param columns of a sacct dump without a header, as given to {@code sacct --format}
 * @param delimiter found from the content where null
 * @param dateOrder of dates such as 04/05/2026; where null, the file's other dates must show it
 */
public record ReadOptions(
    @Nullable String cluster,
    ZoneId zone,
    List<String> columns,
    @Nullable String delimiter,
    @Nullable DateOrder dateOrder) {

  public ReadOptions {
    columns = List.copyOf(columns);
    if (delimiter != null && (delimiter.isEmpty() || delimiter.contains("\n"))) {
      throw new IllegalArgumentException("the delimiter must not be empty or hold a line break");
    }
    if (cluster != null && cluster.isBlank()) {
      throw new IllegalArgumentException("the cluster name must not be empty");
    }
  }

  /** Everything else is found from the content. */
  public static ReadOptions in(ZoneId zone) {
    return new ReadOptions(null, zone, List.of(), null, null);
  }

  /** The cluster of a record that names the given one, or none. */
  public String clusterOf(@Nullable String own) {
    if (cluster != null) {
      return cluster;
    }
    return own == null ? "default" : own;
  }
}
