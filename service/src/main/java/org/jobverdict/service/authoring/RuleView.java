package org.jobverdict.service.authoring;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One rule as structured data.
 *
 * @param id its name, or that of the rule that it overrides
 * @param clusters those for which an override stands in, as with {@code partitions}; empty for any
 * @param form JSON's null if the rule is {@code tooFree} for one
 * @param annotations what stays editable of a rule without a form; else JSON's null
 */
record RuleView(
    String name,
    String id,
    String kind,
    String file,
    int line,
    String title,
    String description,
    String icon,
    boolean disabled,
    @Nullable String overrides,
    List<String> clusters,
    List<String> partitions,
    @Schema(ref = "RuleForm") JsonNode form,
    @Nullable String tooFree,
    @Schema(ref = "RuleForm") JsonNode annotations,
    String drl) {}
