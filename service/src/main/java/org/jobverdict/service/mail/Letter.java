package org.jobverdict.service.mail;

import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a feature wants sent.
 *
 * @param key unique: adding it again gives the same mail
 * @param user null for the administrators: their addresses and the webhook
 * @param values text, numbers, booleans, lists and maps. The template also gets {@code cluster} and
 *     {@code user}. Those named {@code keepLink} or {@code optOutLink} are sent, but not kept.
 * @param expires when to give up; null for the site's usual time
 */
public record Letter(
    String key,
    String template,
    String cluster,
    @Nullable String user,
    @Nullable String policy,
    Map<String, Object> values,
    @Nullable Instant expires) {

  /** Not Map.copyOf, since a value that is unknown may be null. */
  public Letter {
    values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
  }

  /** Without the values, which may hold secrets. */
  @Override
  public String toString() {
    return "Letter " + key;
  }
}
