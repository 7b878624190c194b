package org.jobverdict.rules.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.rules.advice.Figures;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;
import org.jobverdict.rules.verdict.Suggestion;

/** Runs cluster rules over a history, and puts what they find into words. */
public final class Suggestions {
  private static final int SAMPLES = 20;

  private Suggestions() {}

  /** By time and then rule. The function opens the conditions of a rule. */
  public static List<Suggestion> find(
      List<Rule> rules, Function<Rule, Conditions> opener, ClusterHistory history) {
    Scene scene = new Scene(history);
    Cover cover = new Cover(history.incidents());
    List<Suggestion> found = new ArrayList<>();
    for (List<Rule> equals : byPriority(rules)) {
      List<Claims> all = new ArrayList<>();
      for (Rule rule : equals) {
        try (Conditions conditions = opener.apply(rule)) {
          Claims claims = new Sweep(rule, conditions, scene).run(cover.hiddenFrom(rule.id()));
          claims.groups().forEach(group -> found.add(suggestion(rule, group, claims)));
          all.add(claims);
        }
      }
      all.forEach(cover::add);
    }
    found.sort(Comparator.comparing(Suggestion::from).thenComparing(Suggestion::rule));
    return List.copyOf(found);
  }

  /**
   * How far an event can act: within a rule's window, and through what that hides from later rules.
   */
  public static Duration reach(List<Rule> rules) {
    Duration reach = Duration.ZERO;
    for (List<Rule> equals : byPriority(rules)) {
      Duration hidden = reach.plus(Cover.SLACK);
      for (Rule rule : equals) {
        boolean baseline =
            Stream.of(ValueType.values()).anyMatch(fact -> rule.reads(fact, "usualFailureShare"));
        Duration before =
            Collections.max(List.of(hidden, baseline ? Endings.BASELINE : Duration.ZERO));
        reach = Collections.max(List.of(reach, before.plus(action(rule).window())));
      }
    }
    return reach;
  }

  private static Collection<List<Rule>> byPriority(List<Rule> rules) {
    return rules.stream()
        .collect(
            Collectors.groupingBy(
                rule -> action(rule).priority(), TreeMap::new, Collectors.toList()))
        .values();
  }

  private static Action.Suggest action(Rule rule) {
    return (Action.Suggest) rule.action();
  }

  private static Suggestion suggestion(Rule rule, List<Event> events, Claims claims) {
    List<String> nodes =
        events.stream().flatMap(event -> claims.nodes(event).stream()).distinct().sorted().toList();
    return new Suggestion(
        rule.id(),
        action(rule).reason(),
        action(rule).severity(),
        rule.title(),
        Instant.ofEpochMilli(events.get(0).at()),
        Instant.ofEpochMilli(events.get(events.size() - 1).at()),
        Instant.ofEpochMilli(
            events.stream()
                .mapToLong(event -> Math.max(event.at(), event.until()))
                .max()
                .orElseThrow()),
        events.stream().anyMatch(Event::ongoing),
        nodes,
        evidence(events, nodes.size()));
  }

  private static Suggestion.Evidence evidence(List<Event> events, int nodes) {
    int outages = count(events, Trouble.OUTAGE);
    int failed = count(events, Trouble.FAILURE);
    int stalled = count(events, Trouble.STALL);
    int users = (int) events.stream().map(Event::user).filter(Objects::nonNull).distinct().count();
    List<String> parts = new ArrayList<>();
    phrase(outages, "outage", parts);
    phrase(failed, "failed job", parts);
    phrase(stalled, "stalled job", parts);
    events.stream()
        .filter(event -> event.kind() == Trouble.SERVICE)
        .map(event -> event.subject() + " " + event.detail())
        .distinct()
        .limit(SAMPLES)
        .forEach(parts::add);
    long seconds = (events.get(events.size() - 1).at() - events.get(0).at()) / 1000;
    String summary =
        String.join(", ", parts)
            + (users == 0 ? "" : " of " + Figures.count(users, "user"))
            + (nodes == 0 ? "" : " on " + Figures.count(nodes, "node"))
            + (seconds == 0 ? "" : " within " + Figures.duration(seconds));
    List<Suggestion.Sample> samples =
        events.stream()
            .limit(SAMPLES)
            .map(
                each ->
                    new Suggestion.Sample(
                        each.kind().word(),
                        Instant.ofEpochMilli(each.at()),
                        each.subject(),
                        each.detail()))
            .toList();
    return new Suggestion.Evidence(summary, outages, failed, stalled, users, samples);
  }

  private static int count(List<Event> events, Trouble kind) {
    Set<Trouble> kinds = Set.of(kind);
    return (int) events.stream().filter(event -> event.among(kinds)).count();
  }

  private static void phrase(int count, String noun, List<String> parts) {
    if (count > 0) {
      parts.add(Figures.count(count, noun));
    }
  }
}
