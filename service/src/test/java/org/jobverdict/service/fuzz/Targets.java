package org.jobverdict.service.fuzz;

import static java.util.Map.entry;
import static org.jobverdict.service.fuzz.Target.refusingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jobverdict.rules.InvalidRulesException;
import org.jobverdict.rules.forms.InvalidFormException;
import org.jobverdict.service.database.AddressTarget;
import org.jobverdict.service.database.UnusableDatabaseException;
import org.jobverdict.service.hooks.HookTarget;
import org.jobverdict.service.incidents.IncidentTarget;
import org.jobverdict.service.influx.InfluxTarget;
import org.jobverdict.service.jobs.FilterTarget;
import org.jobverdict.service.mail.TemplateTarget;
import org.jobverdict.service.policies.PolicyTarget;
import org.jobverdict.service.prometheus.PrometheusTarget;
import org.jobverdict.service.remote.SourceFault;
import org.jobverdict.service.series.WriteTarget;
import org.jobverdict.service.web.Refusal;

/** Every target, by the name of the folder that keeps its inputs. */
final class Targets {
  static final Path INPUTS = Path.of("src/test/fuzz");

  private static final Target JOB_FILE =
      refusingBy(UnreadableInputException.class, JobTargets::file);

  static final Map<String, Target> ALL =
      Map.ofEntries(
          entry("sacct-text", JOB_FILE),
          entry("sacct-json", JOB_FILE),
          entry("json-lines", JOB_FILE),
          entry("traces", JOB_FILE),
          entry("packed", JOB_FILE),
          entry("jobstats", JobTargets::jobstats),
          entry("cockpit", refusingBy(UnreadableInputException.class, JobTargets::cockpit)),
          entry("nodes", refusingBy(UnreadableInputException.class, SlurmTargets::nodes)),
          entry("slurm-commands", SlurmTargets::commands),
          entry("slurmrestd", SlurmTargets::rest),
          entry("topology", refusingBy(IllegalArgumentException.class, SlurmTargets::topology)),
          entry("values", ValueTargets::value),
          entry("rules", refusingBy(InvalidRulesException.class, RuleTargets::rules)),
          entry("advice", RuleTargets::advice),
          entry("rule-tests", RuleTargets::tests),
          entry("forms", refusingBy(InvalidFormException.class, RuleTargets::form)),
          entry(
              "database-url", refusingBy(UnusableDatabaseException.class, AddressTarget::accepts)),
          entry("job-filters", refusingBy(Refusal.class, FilterTarget::accepts)),
          entry("hooks", refusingBy(BadRecordException.class, HookTarget::accepts)),
          entry("incidents", refusingBy(Refusal.class, IncidentTarget::accepts)),
          entry("policies", refusingBy(Refusal.class, PolicyTarget::accepts)),
          entry("mail-templates", refusingBy(Refusal.class, TemplateTarget::accepts)),
          entry("line-protocol", refusingBy(Refusal.class, WriteTarget::accepts)),
          entry("prometheus", refusingBy(SourceFault.class, PrometheusTarget::accepts)),
          entry("influx", refusingBy(SourceFault.class, InfluxTarget::accepts)));

  private Targets() {}

  static List<Path> inputs(String target) throws IOException {
    try (Stream<Path> files = Files.list(INPUTS.resolve(target))) {
      return files.sorted().toList();
    }
  }

  /** A sample is sound input. The other files once showed a fault. */
  static boolean isSample(Path input) {
    return input.getFileName().toString().startsWith("sample");
  }
}
