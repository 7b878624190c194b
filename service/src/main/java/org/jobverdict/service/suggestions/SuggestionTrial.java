package org.jobverdict.service.suggestions;

import static org.jobverdict.service.jobs.EndingListener.LAUNCH_ERROR;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.verdict.Suggestion;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** What one version of the rules would suggest, against what is stored. Not thread-safe. */
public final class SuggestionTrial {
  private static final int MAX_LISTED = 100;

  private final Set<String> activeLaunchErrors;
  private final Map<End, Boolean> launchErrors = new HashMap<>();
  private final Map<String, Long> found = new HashMap<>();
  private final List<SampleSuggestion> added = new ArrayList<>();
  private final List<SampleSuggestion> lost = new ArrayList<>();
  private long addedCount;
  private long lostCount;

  private record End(String cluster, String id, @Nullable Instant time) {}

  /**
   * A suggestion that would come or go. {@code nodes} is their number, and 0 for a whole cluster.
   */
  public record SampleSuggestion(
      String cluster,
      String rule,
      String reason,
      String title,
      Instant from,
      Instant to,
      int nodes,
      String summary) {}

  /** {@code found} counts all that the version suggests; the lists hold the first of the others. */
  public record SuggestionChanges(
      long found,
      long added,
      long lost,
      List<SampleSuggestion> addedSamples,
      List<SampleSuggestion> lostSamples) {}

  /** The stored verdicts are taken to be those of the active rules. */
  public SuggestionTrial(RuleSet active) {
    activeLaunchErrors = Endings.launchErrors(active);
  }

  /** Notes a job whose main conclusion would change, as cluster rules count launch errors. */
  public void changed(@Nullable String conclusionBefore, Verdict after) {
    boolean launchError =
        after.conclusions().stream().anyMatch(each -> LAUNCH_ERROR.equals(each.category()));
    if (launchError != activeLaunchErrors.contains(conclusionBefore)) {
      launchErrors.put(
          new End(after.job().cluster(), after.job().id(), after.job().endedAt()), launchError);
    }
  }

  /** How many suggestions the rule of this id makes. */
  public long foundBy(String rule) {
    return found.getOrDefault(rule, 0L);
  }

  public SuggestionChanges changes() {
    return new SuggestionChanges(
        found.values().stream().mapToLong(count -> count).sum(),
        addedCount,
        lostCount,
        List.copyOf(added),
        List.copyOf(lost));
  }

  JobEnding amend(String cluster, JobEnding stored) {
    Boolean launchError = launchErrors.get(new End(cluster, stored.id(), stored.end()));
    return launchError == null
        ? stored
        : new JobEnding(
            stored.id(),
            stored.user(),
            stored.partition(),
            stored.nodes(),
            stored.end(),
            stored.state(),
            launchError);
  }

  void compare(String cluster, List<Trouble> stored, List<Trouble> tried) {
    tried.forEach(trouble -> found.merge(trouble.whole().rule(), 1L, Long::sum));
    addedCount += without(cluster, tried, stored, added);
    lostCount += without(cluster, stored, tried, lost);
  }

  private static long without(
      String cluster, List<Trouble> all, List<Trouble> others, List<SampleSuggestion> examples) {
    Map<String, List<Trouble>> byRule =
        others.stream().collect(Collectors.groupingBy(each -> each.whole().rule()));
    List<Suggestion> alone =
        all.stream()
            .filter(
                trouble ->
                    byRule.getOrDefault(trouble.whole().rule(), List.of()).stream()
                        .noneMatch(trouble::overlaps))
            .map(Trouble::whole)
            .toList();
    alone.stream()
        .limit(MAX_LISTED - examples.size())
        .map(
            each ->
                new SampleSuggestion(
                    cluster,
                    each.rule(),
                    each.reason(),
                    each.title(),
                    each.from(),
                    each.to(),
                    each.nodes().size(),
                    each.evidence().summary()))
        .forEach(examples::add);
    return alone.size();
  }
}
