package org.jobverdict.service.stats;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Tells rankings how often and how lately each user has been told of a problem. */
public interface ContactSource {
  /** Over all time. {@code last} is a mail or a consultation, and null if there was neither. */
  record Contacts(long mailsSent, @Nullable Instant last) {
    static final Contacts NONE = new Contacts(0, null);
  }

  /** By user, of those who had any. */
  Mono<Map<String, Contacts>> on(String cluster);
}
