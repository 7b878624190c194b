package org.jobverdict.service.suggestions;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jobverdict.facts.incident.Correlation;
import org.jobverdict.rules.verdict.Suggestion;

/** The findings of consecutive days that are one suggestion, made by version {@code ruleSet}. */
record Trouble(String ruleSet, Suggestion whole) {
  private static final Comparator<Finding> BY_WEIGHT =
      Comparator.comparingInt((Finding each) -> events(each.seen().evidence()))
          .thenComparing(Finding::day)
          .thenComparing(Finding::toString);

  /**
   * Joins findings, oldest trouble first.
   *
   * @param horizon the first day that was searched; what is seen from it may have begun earlier
   */
  static List<Trouble> among(Collection<Finding> findings, LocalDate horizon) {
    Map<LocalDate, List<Finding>> byDay =
        findings.stream().collect(Collectors.groupingBy(Finding::day));
    Set<Finding> taken = new HashSet<>();
    List<Trouble> troubles = new ArrayList<>();
    for (Finding seed : findings) {
      if (taken.add(seed)) {
        List<Finding> chain = chain(seed, byDay, taken);
        // The day of a trouble's start sees all that began with it. A later day may see an
        // outage that is still going on, but not the failed jobs that explain it.
        if (chain.stream()
            .anyMatch(each -> !each.comesFromDayBefore() || !each.day().isAfter(horizon))) {
          troubles.add(joined(chain));
        }
      }
    }
    troubles.sort(
        Comparator.comparing((Trouble each) -> each.whole.from()).thenComparing(Trouble::toString));
    return troubles;
  }

  /**
   * Whether it is the same trouble as one that the rule found there and then. One node can prolong
   * a trouble for weeks, so it must also have begun with it, or have grown out of all of it.
   */
  boolean continues(String rule, Instant from, Instant to, List<String> nodes) {
    return overlaps(rule, from, to, nodes)
        && (Duration.between(from, whole.from()).abs().compareTo(Correlation.OUTAGE_MARGIN) <= 0
            || whole.nodes().isEmpty()
            || new HashSet<>(whole.nodes()).containsAll(nodes));
  }

  private boolean overlaps(String rule, Instant from, Instant to, List<String> nodes) {
    return whole.rule().equals(rule)
        && !whole.from().isAfter(to)
        && !whole.to().isBefore(from)
        && Finding.meet(whole.nodes(), nodes);
  }

  boolean overlaps(Trouble other) {
    return overlaps(other.whole.rule(), other.whole.from(), other.whole.to(), other.whole.nodes());
  }

  private static List<Finding> chain(
      Finding seed, Map<LocalDate, List<Finding>> byDay, Set<Finding> taken) {
    List<Finding> chain = new ArrayList<>(List.of(seed));
    for (int i = 0; i < chain.size(); i++) {
      Finding link = chain.get(i);
      for (Finding next : byDay.getOrDefault(link.day().plusDays(1), List.of())) {
        if (link.goesOnAs(next) && taken.add(next)) {
          chain.add(next);
        }
      }
      for (Finding previous : byDay.getOrDefault(link.day().minusDays(1), List.of())) {
        if (previous.goesOnAs(link) && taken.add(previous)) {
          chain.add(previous);
        }
      }
    }
    return chain;
  }

  /** Days see some of the same events, so evidence cannot be added up; the fullest is taken. */
  private static Trouble joined(List<Finding> chain) {
    Finding fullest = chain.stream().max(BY_WEIGHT).orElseThrow();
    Finding last =
        chain.stream()
            .max(Comparator.comparing(Finding::to).thenComparing(BY_WEIGHT))
            .orElseThrow();
    Set<String> nodes = new TreeSet<>();
    if (chain.stream().noneMatch(each -> each.seen().nodes().isEmpty())) {
      chain.forEach(each -> nodes.addAll(each.seen().nodes()));
    }
    Suggestion lead = fullest.seen();
    return new Trouble(
        fullest.ruleSet(),
        new Suggestion(
            lead.rule(),
            lead.reason(),
            lead.severity(),
            lead.title(),
            chain.stream().map(Finding::from).min(Comparator.naturalOrder()).orElseThrow(),
            chain.stream()
                .map(each -> each.seen().lastBegan())
                .max(Comparator.naturalOrder())
                .orElseThrow(),
            last.to(),
            last.seen().ongoing(),
            List.copyOf(nodes),
            lead.evidence()));
  }

  private static int events(Suggestion.Evidence evidence) {
    return evidence.outages() + evidence.failedJobs() + evidence.stalledJobs();
  }
}
