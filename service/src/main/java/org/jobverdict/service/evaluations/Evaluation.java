package org.jobverdict.service.evaluations;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request to judge the stored jobs of a period again.
 *
 * @param cluster null for every cluster
 * @param state running, done, failed or stopped
 * @param rewritten how many verdicts came out different in more than their version
 */
public record Evaluation(
    String id,
    @Nullable String cluster,
    @Nullable Instant from,
    @Nullable Instant to,
    @Schema(allowableValues = {"running", "done", "failed", "stopped"}) String state,
    long done,
    long total,
    long rewritten,
    Instant created,
    @Nullable String failure) {}
