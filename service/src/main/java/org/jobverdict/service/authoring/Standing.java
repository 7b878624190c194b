package org.jobverdict.service.authoring;

import org.jobverdict.rules.verdict.Verdict;
import org.jobverdict.service.jobs.StoredRun;
import org.jspecify.annotations.Nullable;

/** The part of a verdict that counts as a change: its outcome and its main conclusion. */
record Standing(String outcome, @Nullable String conclusion) {

  static Standing of(Verdict verdict) {
    return new Standing(
        verdict.outcome().word(), verdict.conclusion() == null ? null : verdict.conclusion().id());
  }

  static Standing of(StoredRun run) {
    return new Standing(run.outcome(), run.conclusion());
  }
}
