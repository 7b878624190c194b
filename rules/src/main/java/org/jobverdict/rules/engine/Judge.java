package org.jobverdict.rules.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.Metric;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** Judges jobs by checked rules. Thread-safe. */
public final class Judge {
  private final List<Seat> seats = new ArrayList<>();
  private final Map<String, Integer> layers;

  /** For jobs without circumstances or series, which so pay nothing for the rules on those. */
  private final Network network;

  private volatile @Nullable Network whole;
  private final double minimumRunSeconds;
  private final String version;

  /** Rules that are not switched on are left out altogether. */
  public Judge(RuleBook book, Predicate<Rule> switchedOn, String version) {
    this.version = version;
    minimumRunSeconds = book.minimumRunSeconds();
    Map<String, List<CompiledRule>> byId = new TreeMap<>();
    Set<String> named = new HashSet<>();
    for (Rule rule :
        book.rules().stream().filter(switchedOn.and(each -> !each.ofCluster())).toList()) {
      byId.computeIfAbsent(rule.id(), id -> new ArrayList<>()).add(RuleCompiler.compile(rule));
      rule.dependencies().forEach(pattern -> named.addAll(pattern.keys()));
    }
    byId.forEach(
        (id, rules) -> {
          rules.sort(Comparator.comparing(each -> each.rule().overrides() == null));
          seats.add(
              new Seat(seats.size(), id, rules.get(0).rule().kind(), rules, named.contains(id)));
        });
    layers = book.layers();
    network = new Network(seats, layers, false);
  }

  public Verdict judge(JobFacts facts, Circumstances circumstances) {
    return Verdicts.of(find(facts, circumstances), circumstances.incidents(), version);
  }

  public Explanation explain(JobFacts facts, Circumstances circumstances) {
    return explain(facts, circumstances, true);
  }

  /** Which rules matched, without their conditions, whose wording is most of the cost. */
  public Explanation outline(JobFacts facts, Circumstances circumstances) {
    return explain(facts, circumstances, false);
  }

  private Explanation explain(JobFacts facts, Circumstances circumstances, boolean conditions) {
    Findings findings = find(facts, circumstances);
    Explainer explainer = new Explainer(findings, minimumRunSeconds);
    List<Explanation.RuleResult> rules =
        seats.stream()
            .<Map.Entry<Seat, CompiledRule>>mapMulti(
                (seat, entries) -> {
                  CompiledRule rule = seat.inForce(facts.job());
                  if (rule != null) {
                    entries.accept(Map.entry(seat, rule));
                  }
                })
            .sorted(
                Map.Entry.comparingByValue(
                    Comparator.comparing((CompiledRule each) -> each.rule().kind())
                        .thenComparingInt(CompiledRule::priority)))
            .map(entry -> explainer.explain(entry.getKey(), entry.getValue(), conditions))
            .toList();
    return new Explanation(
        Verdicts.of(findings, circumstances.incidents(), version), minimumRunSeconds, rules);
  }

  private Findings find(JobFacts facts, Circumstances circumstances) {
    boolean tooShort = facts.job().elapsedSeconds() < minimumRunSeconds;
    Findings findings = new Findings(facts, circumstances.facts(), tooShort, seats.size());
    (plain(findings) ? network : whole()).fire(findings);
    return findings;
  }

  private static boolean plain(Findings findings) {
    for (Metric metric : findings.facts.metrics()) {
      if (!MetricNames.WITHOUT_SERIES.contains(metric.name())) {
        return false;
      }
    }
    return findings.circumstances.isEmpty();
  }

  private Network whole() {
    Network built = whole;
    if (built == null) {
      // Threads that race here build equal networks.
      built = new Network(seats, layers, true);
      whole = built;
    }
    return built;
  }
}
