package org.jobverdict.rules.change;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jspecify.annotations.Nullable;

/**
 * How two versions differ. A change is {@code added}, {@code removed} or {@code changed}.
 *
 * @param files by path
 * @param rules by name; empty unless both versions compile
 */
public record Difference(List<FileChange> files, List<RuleChange> rules) {

  /** A file that differs, with a unified diff. */
  public record FileChange(String file, String change, String diff) {}

  /**
   * A rule that means something else, whatever happened to its comments and layout.
   *
   * @param kind that of the rule, or {@code settings}
   * @param what short phrases, such as {@code high: 60 -> 50}; empty unless it was changed
   */
  public record RuleChange(String name, String kind, String change, List<String> what) {
    public RuleChange {
      what = List.copyOf(what);
    }
  }

  public Difference {
    files = List.copyOf(files);
    rules = List.copyOf(rules);
  }

  /** A rule set is null if its files do not compile. */
  public static Difference between(
      RuleFiles before,
      @Nullable RuleSet beforeRules,
      RuleFiles after,
      @Nullable RuleSet afterRules) {
    List<FileChange> files = new ArrayList<>();
    for (String file : keys(before.files(), after.files())) {
      String was = before.files().get(file);
      String is = after.files().get(file);
      if (!Objects.equals(was, is)) {
        files.add(new FileChange(file, change(was, is), Lines.unifiedDiff(file, was, is)));
      }
    }
    List<RuleChange> rules = new ArrayList<>();
    if (beforeRules != null && afterRules != null) {
      Map<String, Meaning> old = Meaning.of(beforeRules);
      Map<String, Meaning> now = Meaning.of(afterRules);
      for (String name : keys(old, now)) {
        Meaning was = old.get(name);
        Meaning is = now.get(name);
        if (!Objects.equals(was, is)) {
          String kind = Objects.requireNonNullElse(is, was).kind();
          List<String> what = was == null || is == null ? List.of() : is.since(was);
          rules.add(new RuleChange(name, kind, change(was, is), what));
        }
      }
    }
    return new Difference(files, rules);
  }

  private static SortedSet<String> keys(Map<String, ?> one, Map<String, ?> other) {
    SortedSet<String> keys = new TreeSet<>(one.keySet());
    keys.addAll(other.keySet());
    return keys;
  }

  private static String change(@Nullable Object was, @Nullable Object is) {
    if (was == null) {
      return "added";
    }
    return is == null ? "removed" : "changed";
  }
}
