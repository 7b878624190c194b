package org.jobverdict.service.prometheus;

import static org.jobverdict.service.remote.Unasked.SERVER;

/** The fuzz target for an answer of Prometheus. */
public final class PrometheusTarget {
  private PrometheusTarget() {}

  public static boolean accepts(byte[] input) {
    return !SERVER.read(input, Matrix.class).rows(SERVER).isEmpty();
  }
}
