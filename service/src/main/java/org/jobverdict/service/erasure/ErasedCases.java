package org.jobverdict.service.erasure;

import java.util.List;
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
    return Mono.just(each -> each.job().user() == null ? named(each) : each);
  }

  private static Case named(Case nameless) {
    JobRecord job = nameless.job();
    String pseudonym = job.attributes().getOrDefault(PSEUDONYM, "");
    if (!Person.PSEUDONYM.matcher(pseudonym).matches()) {
      return nameless;
    }
    JobRecord.Builder named = job.toBuilder();
    named.user = pseudonym;
    return new Case(
        named.build(),
        Outcome.INEFFICIENT.word().equals(job.attributes().get(OUTCOME))
            ? nameless.circumstances()
            : nameless.circumstances().withAcceptedDispute());
  }
}
