package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.json.JobJson;
import org.jobverdict.facts.text.ReadOptions;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Short ways to write rules and jobs. */
final class Fixtures {
  static final String FILE = "site.drl";

  private static final YAMLMapper YAML = new YAMLMapper();

  private Fixtures() {}

  /** A completed job of one hour, with the given YAML keys on top. */
  static JobRecord job(String keys) {
    ObjectNode job =
        (ObjectNode) YAML.readTree("{id: '1', state: COMPLETED, elapsedSeconds: 3600}");
    job.setAll((ObjectNode) YAML.readTree("{" + keys + "}"));
    return JobJson.read(job.removeNulls(), ReadOptions.in(ZoneOffset.UTC));
  }

  static RuleSet compile(String... texts) {
    return compile(RuleFiles.of(Map.of(FILE, String.join("\n", texts))));
  }

  static RuleSet compile(RuleFiles files) {
    try {
      return RuleSet.compile(files);
    } catch (InvalidRulesException e) {
      throw new AssertionError(e.getMessage(), e);
    }
  }

  /** Empty if the files compile. */
  static List<RuleError> errors(Map<String, String> files) {
    InvalidRulesException refused =
        catchThrowableOfType(
            InvalidRulesException.class, () -> RuleSet.compile(RuleFiles.of(files)));
    return refused == null ? List.of() : refused.errors();
  }

  static List<RuleError> errors(String text) {
    return errors(Map.of(FILE, text));
  }

  /** A rule whose annotations are on line 2, conditions on line 4 and call on line 6. */
  static String rule(String name, String annotations, String when, String then) {
    return "rule \"%s\"\n  %s\nwhen\n  %s\nthen\n  %s\nend\n"
        .formatted(name, annotations, when, then);
  }

  static String tag(String name, String when) {
    return rule(name, "", when, "verdict.tag();");
  }

  static String problem(String name, String annotations, String when) {
    return rule(name, annotations, when, "verdict.conclude();");
  }

  static String indicator(String name, String annotations, String when, String value) {
    return rule(name, annotations, when, "verdict.indicate(" + value + ");");
  }
}
