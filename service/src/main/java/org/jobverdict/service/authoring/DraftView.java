package org.jobverdict.service.authoring;

import org.jobverdict.rules.RuleError;
import java.util.List;

/** The answer to every edit: the new draft, and what its author should look at before publishing. */
record DraftView(String version, String base, List<RuleError> warnings, TestReport tests) {}
