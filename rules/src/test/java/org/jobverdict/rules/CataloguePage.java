package org.jobverdict.rules;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.WordUtils;
import org.jobverdict.facts.job.MetricNames;
import org.jobverdict.facts.job.MetricUnits;
import org.jobverdict.rules.advice.Figures;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Operator;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;

/** Fills each marked block of docs/catalogue.md with the rules of the folder that it names. */
final class CataloguePage {
  private static final Pattern BLOCK =
      Pattern.compile("(?s)(<!-- rules/catalogue/(\\w+) -->\n).*?(<!-- end -->)");
  private static final int WIDTH = 116;

  private CataloguePage() {}

  static String filled(String page, List<Rule> rules) {
    return BLOCK
        .matcher(page)
        .replaceAll(
            block -> "$1\n" + Matcher.quoteReplacement(list(block.group(2), rules)) + "\n$3");
  }

  private static String list(String folder, List<Rule> all) {
    List<Rule> rules =
        all.stream()
            .filter(rule -> rule.file().startsWith(folder + "/"))
            .sorted(Comparator.comparingInt(CataloguePage::priority))
            .toList();
    return switch (folder) {
      case "indicators" ->
          "| Id | Metric | Present | Level 1 | Why |\n|---|---|---|---|---|\n"
              + rules.stream().map(CataloguePage::indicator).collect(joining());
      case "applications" ->
          "| Id | Keywords | What |\n|---|---|---|\n"
              + rules.stream().map(CataloguePage::application).collect(joining());
      default -> rules.stream().map(CataloguePage::entry).collect(joining("\n"));
    };
  }

  private static String indicator(Rule rule) {
    Action.Indicate action = (Action.Indicate) rule.action();
    String metric = rule.patterns().findFirst().orElseThrow().keys().get(0);
    String low = amount(action.low(), metric);
    String high = amount(action.high(), metric);
    return row(
        "`" + rule.id() + "`",
        "`" + metric + "`",
        action.upper() ? "over " + low : "under " + high,
        action.upper() ? high : low,
        rule.description());
  }

  private static String amount(double value, String metric) {
    String unit = MetricUnits.of(metric);
    return unit.equals("bytes")
        ? Figures.bytes(value)
        : String.valueOf(value).replaceFirst("[.]0$", "") + " " + unit;
  }

  private static String application(Rule rule) {
    List<String> keywords = new ArrayList<>();
    for (Expression expression : rule.expressions().toList()) {
      if (expression instanceof Expression.Operation call) {
        String mark = call.operator() == Operator.MENTIONS_WORD ? "*" : "";
        for (Expression operand : call.operands()) {
          if (operand instanceof Expression.TextLiteral word) {
            keywords.add(mark + word.value() + mark);
          }
        }
      }
    }
    return row("`" + rule.id() + "`", String.join(", ", keywords), rule.description());
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String entry(Rule rule) {
    return "### `%s`: %s\n\n%s\n\n```drl\n%s\n```\n"
        .formatted(
            rule.id(),
            rule.title(),
            WordUtils.wrap(settings(rule) + rule.description(), WIDTH, "\n", false),
            rule.conditions().stream()
                .map(condition -> WordUtils.wrap(condition.text(), WIDTH, "\n    ", false))
                .collect(joining("\n")));
  }

  private static String settings(Rule rule) {
    StringBuilder text = new StringBuilder();
    if (rule.action() instanceof Action.Suggest suggest) {
      text.append("Within ").append(Figures.duration(suggest.window().toSeconds()));
      text.append("; suggests `")
          .append(suggest.reason())
          .append("`, ")
          .append(suggest.severity())
          .append(". ");
    } else if (rule.action() instanceof Action.Conclude conclude && conclude.problem()) {
      text.append("Priority ")
          .append(priority(rule))
          .append(", category `")
          .append(conclude.category())
          .append("`. ");
    } else if (!(rule.action() instanceof Action.Tag)) {
      text.append("Priority ").append(priority(rule)).append(". ");
    }
    if (rule.conditions().stream().anyMatch(CataloguePage::needsSeries)) {
      text.append("Needs [series](metrics.md). ");
    }
    return text.append(rule.disabled() ? "**Off** until you remove `@disabled(true)`. " : "")
        .toString();
  }

  private static boolean needsSeries(Condition condition) {
    if (condition instanceof Condition.Group group) {
      return group.connective() == Condition.Connective.OR
          && group.parts().stream().allMatch(CataloguePage::needsSeries);
    }
    Condition.Pattern pattern = (Condition.Pattern) condition;
    return pattern.fact() == ValueType.METRIC
        && pattern.keys().stream().noneMatch(MetricNames.WITHOUT_SERIES::contains);
  }

  private static int priority(Rule rule) {
    if (rule.action() instanceof Action.Conclude conclude) {
      return conclude.priority();
    }
    if (rule.action() instanceof Action.Suggest suggest) {
      return suggest.priority();
    }
    return rule.action() instanceof Action.Excuse excuse ? excuse.priority() : 0;
  }
}
