package org.jobverdict.service.imports;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Limits on the job files that clients send.
 *
 * @param maxSize of one file, both as sent and unpacked
 * @param maxMemory for the jobs of all files being worked on; half of the heap if null
 * @param idleTimeout how long a client may send nothing, or take nothing of its answer
 */
@ConfigurationProperties("jobverdict.imports")
record ImportLimits(
    @DefaultValue("2GB") DataSize maxSize,
    @DefaultValue("16") int maxConcurrent,
    @Nullable DataSize maxMemory,
    @DefaultValue("60s") Duration idleTimeout) {

  long memoryBytes() {
    return maxMemory == null ? Runtime.getRuntime().maxMemory() / 2 : maxMemory.toBytes();
  }
}
