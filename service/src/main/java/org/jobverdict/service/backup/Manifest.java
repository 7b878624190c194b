package org.jobverdict.service.backup;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * What a backup holds. It is stored under the names of its components.
 *
 * @param release of the jobverdict that wrote it
 * @param schema the last migration that its tables have had
 * @param tables in the order of their rows in the file
 * @param sequences the last value of each that has given one
 */
record Manifest(
    String release,
    String schema,
    Instant created,
    List<Table> tables,
    Map<String, Long> sequences) {
  Manifest {
    tables = List.copyOf(tables);
    sequences = Map.copyOf(sequences);
  }

  /** Generated columns are left out. The rows of partitions go under their parent. */
  record Table(String name, List<String> columns, List<Partition> partitions) {
    Table {
      columns = List.copyOf(columns);
      partitions = List.copyOf(partitions);
    }
  }

  /** It holds the keys from the first up to, and not including, the second. */
  record Partition(String name, long from, long to) {}

  /** Follows a table's rows. */
  record Tally(long rows, long crc32c) {}
}
