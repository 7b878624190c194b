package org.jobverdict.console.drafts;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** How two versions differ. A change is "added", "removed" or "changed". */
public record Difference(List<FileChange> files, List<RuleChange> rules) {
  private static final Pattern HUNK = Pattern.compile("@@ -(\\d+)\\S* \\+(\\d+)");

  /** {@code what} holds phrases such as "high: 60 -> 50". */
  public record RuleChange(String name, String kind, String change, List<String> what) {}

  /** The kind is "added", "removed", "same" or "gap"; a number is null on a side that lacks it. */
  public record Line(String kind, @Nullable Integer before, @Nullable Integer after, String text) {
    public String sign() {
      return kind.equals("added") ? "+" : kind.equals("removed") ? "−" : "";
    }
  }

  /** A file with its unified diff. */
  public record FileChange(String file, String change, String diff) {
    public List<Line> lines() {
      List<Line> lines = new ArrayList<>();
      int before = 0;
      int after = 0;
      for (String line : List.of(diff.split("\r?\n", -1)).stream().skip(2).toList()) {
        Matcher hunk = HUNK.matcher(line);
        if (hunk.lookingAt()) {
          before = Integer.parseInt(hunk.group(1));
          after = Integer.parseInt(hunk.group(2));
          if (!lines.isEmpty()) {
            lines.add(new Line("gap", null, null, "⋯"));
          }
        } else if (line.startsWith("+")) {
          lines.add(new Line("added", null, after++, line.substring(1)));
        } else if (line.startsWith("-")) {
          lines.add(new Line("removed", before++, null, line.substring(1)));
        } else if (line.startsWith(" ")) {
          lines.add(new Line("same", before++, after++, line.substring(1)));
        }
      }
      return lines;
    }
  }

  /** Without {@code before}, from the published version that the other began from. */
  static Mono<Difference> between(Visit visit, @Nullable String before, String after) {
    return visit
        .api()
        .get(Link.to("/rule-sets/{}/diff", after).with("against", before), Difference.class);
  }

  public static String tone(String change) {
    return change.equals("added") ? "good" : change.equals("removed") ? "bad" : "main";
  }
}
