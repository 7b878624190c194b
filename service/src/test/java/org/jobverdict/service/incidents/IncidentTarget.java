package org.jobverdict.service.incidents;

import java.time.ZoneId;
import org.jobverdict.service.fuzz.JsonBody;

/** The fuzz target for the body of an incident. */
public final class IncidentTarget {
  private IncidentTarget() {}

  public static boolean accepts(byte[] input) {
    return !IncidentBody.whole(JsonBody.of(input), null, ZoneId.of("Europe/Berlin"))
        .title()
        .isEmpty();
  }
}
