package org.jobverdict.service.erasure;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.jobs.Case;
import org.jobverdict.service.jobs.CircumstanceSource;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/**
 * Gives an erased run its pseudonym whenever it is judged. Its records name no user, since a record
 * that arrived later would be taken for another user's run, and count a second time.
 *
 * <p>What was erased may be all that spared the run, so one that was not inefficient then counts as
 * successfully disputed.
 */
@Component
class ErasedCases implements CircumstanceSource {
  /** The attribute with the name that the run goes by. */
  static final String PSEUDONYM = "jobverdict.erased";

  /** The attribute with the outcome that it had. */
  static final String OUTCOME = "jobverdict.erased-outcome";

  @Override
  public Mono<UnaryOperator<Case>> about(String cluster, List<JobRecord> jobs) {
    return Mono.just(ErasedCases::settled);
  }

  private static Case settled(Case stored) {
    JobRecord job = stored.job();
    String pseudonym = job.attributes().get(PSEUDONYM);
    if (pseudonym == null || !Person.PSEUDONYM.matcher(pseudonym).matches()) {
      return stored;
    }
    JobRecord.Builder settled = job.toBuilder();
    if (job.user() == null) {
      settled.user = pseudonym;
    } else {
      // A run that has come back under its name must not tell whose the pseudonym's others are.
      Map<String, String> attributes = new HashMap<>(job.attributes());
      attributes.remove(PSEUDONYM);
      settled.attributes = attributes;
    }
    return new Case(
        settled.build(),
        Outcome.INEFFICIENT.word().equals(job.attributes().get(OUTCOME))
            ? stored.circumstances()
            : stored.circumstances().withAcceptedDispute());
  }
}
