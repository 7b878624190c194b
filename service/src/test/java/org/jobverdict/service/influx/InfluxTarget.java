package org.jobverdict.service.influx;

import static org.jobverdict.service.remote.Unasked.SERVER;

import java.util.List;

/** The fuzz target for an answer of InfluxDB. */
public final class InfluxTarget {
  private InfluxTarget() {}

  public static boolean accepts(byte[] input) {
    List<Results.Table> tables = SERVER.read(input, Results.class).tables(SERVER, 1).get(0);
    tables.forEach(table -> table.points().forEach(point -> table.number(point, "used")));
    return !tables.isEmpty();
  }
}
