package org.jobverdict.service.rulesets;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A line of the history.
 *
 * @param status active, draft, or retired if it was active once
 * @param published when it last became active
 */
public record VersionSummary(
    String version,
    @Nullable String base,
    @Schema(allowableValues = {"active", "draft", "retired"}) String status,
    String author,
    Instant created,
    String message,
    @Nullable Instant published,
    @Nullable String publishedBy) {}
