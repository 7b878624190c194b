package org.jobverdict.rules.verdict;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Carries an explanation from the service to the command line, under the names of its components.
 * The facts travel as the record that they were made of, less its script and attributes.
 */
public final class ExplanationJson {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .changeDefaultPropertyInclusion(
              all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
          .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .addModule(
              new SimpleModule()
                  .addSerializer(JobFacts.class, new FactsWriter())
                  .addDeserializer(JobFacts.class, new FactsReader()))
          .build();

  private ExplanationJson() {}

  /** With what was done about the run, which {@link #read} passes over. */
  public static byte[] write(Explanation explanation, List<ExplainedAction> actions) {
    return JSON.writeValueAsBytes(new WithActions(explanation, actions));
  }

  /** Empty if there are none. Throws as {@link #read} does. */
  public static List<ExplainedAction> readActions(JsonNode json) {
    return json.path("actions")
        .valueStream()
        .map(each -> JSON.treeToValue(each, ExplainedAction.class))
        .toList();
  }

  /** Throws Jackson's unchecked exception for anything else. */
  public static Explanation read(JsonNode json) {
    return JSON.treeToValue(json, Explanation.class);
  }

  private record WithActions(
      @JsonUnwrapped Explanation explanation, List<ExplainedAction> actions) {}

  private static final class FactsWriter extends ValueSerializer<JobFacts> {
    @Override
    public void serialize(JobFacts facts, JsonGenerator json, SerializationContext context) {
      JobRecord.Builder shown = facts.record().toBuilder();
      shown.script = null;
      shown.attributes = Map.of();
      context.writeValue(json, shown.build());
    }
  }

  private static final class FactsReader extends ValueDeserializer<JobFacts> {
    @Override
    public JobFacts deserialize(JsonParser json, DeserializationContext context) {
      return JobFacts.of(context.readValue(json, JobRecord.class));
    }
  }
}
