package org.jobverdict.service.rulesets;

import java.time.Instant;
import org.jobverdict.rules.RuleFiles;
import org.jspecify.annotations.Nullable;

/**
 * One version of the rules. It never changes.
 *
 * @param base the version that it was made from; null for the first
 * @param builtIn the latest built-in rules that it has taken in
 */
public record Version(
    String version,
    @Nullable String base,
    int builtIn,
    String author,
    Instant created,
    String message,
    RuleFiles files) {}
