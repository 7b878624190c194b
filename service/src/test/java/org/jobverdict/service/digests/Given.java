package org.jobverdict.service.digests;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Settings as a site writes them, such as "hour=8". */
final class Given {
  private Given() {}

  static DigestSettings settings(String... pairs) {
    return new Binder(
            new MapConfigurationPropertySource(
                Arrays.stream(pairs)
                    .map(pair -> pair.split("=", 2))
                    .collect(
                        Collectors.toMap(
                            pair -> "d." + pair[0], pair -> pair[1], (first, last) -> last))))
        .bindOrCreate("d", DigestSettings.class);
  }
}
