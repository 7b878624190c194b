package org.jobverdict.service.nodes;

import java.util.Locale;

/** What is observed. */
enum Kind {
  NODE,
  SERVICE,
  /** The cluster as a whole, by a snapshot that is not partial. */
  COMPLETE,
  /** The cluster as a whole, by a list of events. */
  EVENTS;

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
