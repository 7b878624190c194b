package org.jobverdict.rules;

import java.time.ZoneOffset;
import java.util.List;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.verdict.Explanation;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The job of a test case. Its circumstances stand among its keys, which input cannot claim. */
record TestJob(JobRecord record, Circumstances circumstances) {
  static final String DISPUTE_ACCEPTED = "disputeAccepted";

  /** Throws IllegalArgumentException, naming the key and the cause. */
  static TestJob read(ObjectNode keys) {
    JsonNode accepted = keys.path(DISPUTE_ACCEPTED);
    if (!accepted.isMissingNode() && !accepted.isBoolean()) {
      throw new IllegalArgumentException(DISPUTE_ACCEPTED + " is true or false");
    }
    List<String> beyond = List.of(DISPUTE_ACCEPTED, TestEvents.INCIDENTS, TestEvents.OUTAGES);
    JobRecord record =
        JobJson.read(keys.deepCopy().without(beyond), ReadOptions.in(ZoneOffset.UTC));
    Circumstances known =
        accepted.booleanValue(false)
            ? Circumstances.NONE.withAcceptedDispute()
            : Circumstances.NONE;
    Correlation correlation = Correlation.of(TestEvents.incidents(keys), TestEvents.outages(keys));
    return new TestJob(record, correlation.addTo(known, record));
  }

  Explanation outline(Judge judge) {
    return judge.outline(JobFacts.of(record), circumstances);
  }

  Explanation explain(Judge judge) {
    return judge.explain(JobFacts.of(record), circumstances);
  }
}
