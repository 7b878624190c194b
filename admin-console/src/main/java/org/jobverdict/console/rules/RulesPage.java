package org.jobverdict.console.rules;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jobverdict.console.drafts.Version;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;

/**
 * All rules of one version.
 *
 * @param latest the newest version of all
 * @param days over which matches are counted
 * @param fault why the version does not compile; null if it does
 */
public record RulesPage(
    Version version, Version latest, List<Rule> rules, int days, @Nullable String fault)
    implements Page {

  public static final List<Integer> PERIODS = List.of(7, 30, 365);

  private static final int MOST_COLUMNS = 4;

  @Override
  public String template() {
    return "rules/rules.jte";
  }

  /** In the order in which they rank, each override after its rule. */
  public List<Rule> of(String kind) {
    return rules.stream()
        .filter(
            rule -> kind.equals(rule.kind().equals("conclusion") ? rule.text("kind") : rule.kind()))
        .sorted(
            Comparator.comparingInt((Rule rule) -> rule.get("priority").asInt(0))
                .thenComparing(Rule::id)
                .thenComparing(rule -> rule.overrides() != null))
        .toList();
  }

  public List<Rule> tags(boolean applications) {
    return of("tag").stream()
        .filter(rule -> rule.file().startsWith("applications/") == applications)
        .toList();
  }

  /** The indicators that these rules name most often. */
  public static List<String> columns(List<Rule> rules) {
    return rules.stream()
        .flatMap(rule -> Phrases.ranges(rule).stream())
        .collect(groupingBy(Phrases.Range::id, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MOST_COLUMNS)
        .map(Map.Entry::getKey)
        .sorted()
        .toList();
  }

  /** A rule may name a tag or indicator that no rule makes. */
  public boolean has(String name) {
    return rules.stream().anyMatch(rule -> rule.name().equals(name));
  }

  /** Counts are of stored verdicts, which say nothing about another version. */
  public boolean counted() {
    return version.active();
  }

  /** As JSON, where the script finds the counts: cluster by cluster, which an index serves. */
  public String usage(Visit visit) {
    Link usage =
        Link.to("/rule-usage")
            .with("from", visit.now().minus(Duration.ofDays(days)).truncatedTo(ChronoUnit.SECONDS))
            .with("limit", 1000);
    return Api.JSON.writeValueAsString(
        visit.clusters().stream()
            .map(each -> visit.data(usage.with("cluster", each.name())))
            .toList());
  }
}
