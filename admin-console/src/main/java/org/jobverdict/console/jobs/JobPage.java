package org.jobverdict.console.jobs;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.Incident;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.MetricUnits;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.verdict.Conclusion;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Explanation.RuleResult;
import org.jobverdict.rules.verdict.Indicator;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job: first what to do, then the evidence, then the reasoning.
 *
 * @param actions oldest first
 * @param otherRuns those with the same id, as after a requeue
 * @param error why the form that was just sent was refused
 */
public record JobPage(
    Explanation explanation,
    List<ExplainedAction> actions,
    Measured measured,
    List<Dispute> disputes,
    List<JobList.Row> otherRuns,
    Keeping keeping,
    @Nullable String grafana,
    @Nullable String error)
    implements Page {
  private static final Pattern PLAIN_METRIC =
      Pattern.compile("Metric\\(name == \"([^\"]+)\", \\$value : (?:avg|min|max|avgMin|avgMax)\\)");

  /** Whether the visitor can keep the job from being cancelled, and if not, why. */
  public record Keeping(boolean possible, @Nullable String obstacle) {
    static final Keeping NOT_ASKED = new Keeping(false, null);
  }

  /** Rules that are listed together. */
  public record Rules(String title, boolean open, List<RuleResult> rules) {}

  @Override
  public String template() {
    return "jobs/job.jte";
  }

  public Verdict verdict() {
    return explanation.verdict();
  }

  public JobRecord job() {
    return verdict().job();
  }

  /** A page or a route under this run. */
  public Link under(Visit visit, String path) {
    return under(visit, job(), path);
  }

  static Link under(Visit visit, JobRecord job, String path) {
    return visit.under("/jobs/{}" + path, job.id()).with("submit", job.submit());
  }

  public String tone() {
    return switch (verdict().outcome()) {
      case EFFICIENT -> "good";
      case INEFFICIENT -> "bad";
      case EXCUSED -> "main";
      case UNKNOWN -> "muted";
    };
  }

  public String headline() {
    Verdict.Excuse excuse = verdict().excuse();
    Conclusion main = verdict().conclusion();
    if (excuse != null) {
      return excuse.title();
    }
    if (main != null) {
      return main.title();
    }
    return verdict().outcome() == Outcome.EFFICIENT
        ? "No problem was found"
        : "Too little is known to judge this job";
  }

  public String summary() {
    Verdict.Excuse excuse = verdict().excuse();
    return switch (verdict().outcome()) {
      case EFFICIENT -> "Nothing that was measured points to waste.";
      case UNKNOWN -> "No problem was found, but that does not make it efficient.";
      case EXCUSED -> ("It counts as no waste. " + (excuse == null ? "" : excuse.advice())).strip();
      case INEFFICIENT -> waste();
    };
  }

  private String waste() {
    Double cores = verdict().waste().coreHours();
    Double gpus = verdict().waste().gpuHours();
    List<String> parts = new ArrayList<>();
    if (cores != null && cores > 0) {
      parts.add(Words.number(cores) + " core-hours");
    }
    if (gpus != null && gpus > 0) {
      parts.add(Words.number(gpus) + " GPU-hours");
    }
    if (parts.isEmpty()) {
      return cores != null && gpus != null
          ? "It left next to nothing idle."
          : "How much it left idle is not known.";
    }
    return "It left "
        + String.join(" and ", parts)
        + " idle"
        + (job().unfinished() ? " so far." : ".");
  }

  /** The conclusion that the headline names, unless that is an excuse. */
  public @Nullable Conclusion leading() {
    return verdict().excuse() == null ? verdict().conclusion() : null;
  }

  public List<Conclusion> further() {
    return verdict().conclusions().stream().filter(each -> !each.equals(leading())).toList();
  }

  public List<Use> uses() {
    return Use.of(verdict().facts());
  }

  public List<Rules> rules() {
    return Stream.of(
            rules("Failed on this job", true, rule -> rule.failure() != null),
            rules("Matched", false, rule -> rule.failure() == null && rule.matched()),
            missed("Conclusions", RuleKind.CONCLUSION),
            missed("Excuses", RuleKind.EXCUSE),
            missed("Indicators", RuleKind.INDICATOR),
            missed("Tags", RuleKind.TAG))
        .filter(group -> !group.rules().isEmpty())
        .toList();
  }

  private Rules missed(String what, RuleKind kind) {
    return rules(
        what + " that did not match",
        false,
        rule -> rule.failure() == null && !rule.matched() && rule.kind() == kind);
  }

  private Rules rules(String title, boolean open, Predicate<RuleResult> test) {
    return new Rules(title, open, explanation.rules().stream().filter(test).toList());
  }

  public String titleOf(Indicator indicator) {
    return ruleOf(indicator)
        .map(RuleResult::title)
        .filter(title -> !title.isEmpty())
        .orElse(indicator.id());
  }

  /** The value beside the threshold, with a unit where the rule plainly reads one metric. */
  public String evidenceOf(Indicator indicator) {
    List<Explanation.ConditionResult> conditions =
        ruleOf(indicator).map(RuleResult::conditions).orElse(List.of());
    if (conditions.isEmpty()) {
      return "";
    }
    Matcher plain = PLAIN_METRIC.matcher(conditions.get(0).text());
    String metric = conditions.size() == 2 && plain.matches() ? plain.group(1) : "";
    boolean lower = conditions.get(conditions.size() - 1).text().contains("<");
    return "%s, %s the threshold of %s"
        .formatted(
            Units.show(metric, indicator.value(), indicator.atMost()),
            lower ? "under" : "over",
            Units.show(metric, lower ? indicator.high() : indicator.low()));
  }

  private Optional<RuleResult> ruleOf(Indicator indicator) {
    return explanation.rules().stream()
        .filter(rule -> rule.kind() == RuleKind.INDICATOR && rule.id().equals(indicator.id()))
        .findFirst();
  }

  public boolean mayDispute(Visit visit) {
    return verdict().outcome() == Outcome.INEFFICIENT
        && disputes.stream().noneMatch(Dispute::open)
        && actsFor(visit, job());
  }

  /** The leader of an account sees a member's job, but cannot speak for it. */
  static boolean actsFor(Visit visit, JobRecord job) {
    return visit.support() || (job.user() != null && job.user().equals(visit.caller().user()));
  }

  public @Nullable ExplainedAction last(String kind) {
    return actions.stream()
        .filter(action -> action.kind().equals(kind))
        .reduce((earlier, later) -> later)
        .orElse(null);
  }

  /** The warning that a running job has not recovered from. */
  public @Nullable ExplainedAction standingWarning() {
    if (!job().unfinished() || last("cancellation") != null) {
      return null;
    }
    Map<String, ExplainedAction> byPolicy = new HashMap<>();
    for (ExplainedAction action : actions) {
      if (action.kind().equals("warning")) {
        byPolicy.put(action.policy(), action);
      } else if (action.kind().equals("recovery")) {
        byPolicy.remove(action.policy());
      }
    }
    return byPolicy.values().stream()
        .max(Comparator.comparingLong(ExplainedAction::id))
        .orElse(null);
  }

  /** An owner's earlier request does not hold against a policy that has warned since. */
  public boolean keptSince(ExplainedAction warning) {
    ExplainedAction keep = last("keep");
    return keep != null && keep.id() > warning.id();
  }

  public Link series(Visit visit, Measured.Plot plot) {
    return under(visit, "/series").with("name", plot.name()).with("by", plot.by());
  }

  /** Without lines, which the script adds. */
  public Chart chart(Visit visit, Measured.Plot plot) {
    Chart chart =
        Chart.overTime(plot.title(), MetricUnits.of(plot.name()), Chart.Style.LINES, visit.zone());
    for (Incident incident : verdict().incidents()) {
      chart =
          chart.band(
              StringUtils.abbreviate(incident.title(), 40),
              "bad",
              incident.from(),
              requireNonNullElse(incident.to(), visit.now()));
    }
    for (ExplainedAction action : actions) {
      if (List.of("warning", "cancellation").contains(action.kind())) {
        chart = chart.band(action.heading(), "warn", action.time(), action.time());
      }
    }
    return chart;
  }
}
