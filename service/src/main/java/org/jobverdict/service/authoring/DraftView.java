package org.jobverdict.service.authoring;

import java.util.List;
import org.jobverdict.rules.RuleError;

/**
 * The answer to every edit: the new draft, and what its author should look at before publishing.
 */
record DraftView(String version, String base, List<RuleError> warnings, TestReport tests) {}
