package org.jobverdict.service.imports;

import static org.jobverdict.service.settings.Requirements.require;

import java.time.Duration;
import org.jobverdict.service.settings.Section;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Limits on the job files that clients send.
 *
 * @param maxSize of one file, both as sent and unpacked
 * @param maxMemory for the jobs of all files being worked on; half of the heap if null
 * @param idleTimeout how long a client may send nothing, or take nothing of its answer
 */
@Section("jobverdict.imports")
record ImportLimits(
    @DefaultValue("2GB") DataSize maxSize,
    @DefaultValue("16") int maxConcurrent,
    @Nullable DataSize maxMemory,
    @DefaultValue("60s") Duration idleTimeout) {

  ImportLimits {
    require(maxSize.toBytes() >= 1, "max-size must be a size such as 2GB");
    require(maxConcurrent >= 1, "max-concurrent must be at least 1");
    require(maxMemory == null || maxMemory.toBytes() >= 1, "max-memory must be a size such as 1GB");
    require(idleTimeout.toMillis() >= 100, "idle-timeout must be a time of at least 100ms");
  }

  long memoryBytes() {
    return maxMemory == null ? Runtime.getRuntime().maxMemory() / 2 : maxMemory.toBytes();
  }
}
