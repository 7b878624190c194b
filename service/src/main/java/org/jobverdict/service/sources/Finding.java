package org.jobverdict.service.sources;

import org.jspecify.annotations.Nullable;

/**
 * What a {@link SourceCheck} found.
 *
 * @param cluster empty for what belongs to the whole service
 */
public record Finding(
    String cluster, String source, boolean ok, String detail, @Nullable String fix) {

  public static Finding fine(String cluster, String source, String detail) {
    return new Finding(cluster, source, true, detail, null);
  }

  public static Finding fault(String cluster, String source, String detail, String fix) {
    return new Finding(cluster, source, false, detail, fix);
  }
}
