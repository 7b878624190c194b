package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.RuleDescr;
import org.jobverdict.facts.text.Spelling;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.syntax.RuleKind;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** Translates the rules of one file, each with its head and its call on {@code verdict}. */
final class RuleTranslator {

  private static final Pattern HEAD = Pattern.compile("rule\\s*+(?:\"_*+\"|[\\w$]++)\\s*+");
  private static final Pattern BODY = Pattern.compile("(?<![\\w$])(?:when|then)(?![\\w$])");
  private static final Pattern WORD = Pattern.compile("[\\w-]+|\\S");
  private static final Pattern CALL = Pattern.compile("verdict\\s*+[.]\\s*+(\\w++)\\s*+[(]");
  private static final Pattern END = Pattern.compile("(?<![\\w$])end(?![\\w$])");
  private static final List<String> CALLS =
      List.of("indicate", "tag", "conclude", "excuse", "suggest");
  private static final String ONE_CALL =
      "between \"then\" and \"end\" stands exactly one call: verdict.indicate($value),"
          + " verdict.tag(), verdict.conclude(), verdict.excuse() or verdict.suggest().";

  private final SourceText source;
  private final String code;
  private final String mask;
  private final List<SourceText.Annotation> unclaimed;

  /** Each rule takes its own annotations out of the list. */
  RuleTranslator(SourceText source, List<SourceText.Annotation> unclaimed) {
    this.source = source;
    this.unclaimed = unclaimed;
    code = source.code();
    mask = source.mask();
  }

  Draft translate(RuleDescr descr, Report report) {
    String name = descr.getName();
    int line = descr.getLine();
    if (!Rule.soundName(name)) {
      report.add(line, Rule.NAME_COMPLAINT);
    }
    int body = checkHead(descr, report);
    List<SourceText.Annotation> written =
        unclaimed.stream()
            .filter(each -> each.offset() > descr.getStartCharacter() && each.offset() < body)
            .toList();
    if (!written.isEmpty()) {
      int first = unclaimed.indexOf(written.get(0));
      unclaimed.subList(first, first + written.size()).clear();
    }
    Scope scope = new Scope();
    List<Condition> conditions =
        new ConditionTranslator(report, line).translate(descr.getLhs(), scope);
    int from = skip(source.offset(descr.getConsequenceLine(), descr.getConsequencePattern()) + 4);
    int to = descr.getEndCharacter() - "end".length();
    if (name.equals(RuleBook.SETTINGS)) {
      if (!descr.getLhs().getDescrs().isEmpty() || from < to) {
        report.add(line, "this name is kept for the settings, which have no conditions or call.");
      }
      return new Draft(
          name, line, report, Annotations.ofSettings(written, report), List.of(), null);
    }
    Draft.Call call = call(from, to, scope, report);
    Annotations annotations = Annotations.of(written, call == null ? null : call.kind(), report);
    return new Draft(name, line, report, annotations, conditions, call);
  }

  /** Refuses all that stands between the name and the body, and returns where the body starts. */
  private int checkHead(RuleDescr descr, Report report) {
    Matcher head = HEAD.matcher(mask).region(descr.getStartCharacter(), descr.getEndCharacter());
    int afterName = head.lookingAt() ? head.end() : descr.getStartCharacter();
    Matcher body = BODY.matcher(mask).region(afterName, descr.getEndCharacter());
    int start = body.find() ? body.start() : descr.getEndCharacter();
    Matcher word = WORD.matcher(mask).region(afterName, start);
    while (word.find()) {
      report.add(
          source.line(word.start()),
          quote(word.group())
              + " is not allowed."
              + switch (word.group()) {
                case "salience" -> " Rules are ordered by the ids they name, so remove it.";
                case "enabled" -> " To switch a rule off, write @disabled(true).";
                case "extends" -> " Put the shared conditions in a tag.";
                default -> " Only annotations stand between a rule's name and \"when\".";
              });
      int lineEnd = mask.indexOf('\n', word.end());
      word.region(lineEnd < 0 ? start : Math.min(start, lineEnd), start);
    }
    return start;
  }

  private Draft.@Nullable Call call(int from, int to, Scope scope, Report report) {
    Matcher call = CALL.matcher(mask).region(Math.min(from, to), to);
    if (!call.lookingAt()) {
      report.add(source.line(from), ONE_CALL);
      return null;
    }
    int close = source.closing(call.end() - 1);
    int rest = skip(close + 1);
    while (rest < to && mask.charAt(rest) == ';') {
      rest = skip(rest + 1);
    }
    if (rest < to) {
      reportSurplus(rest, to, report);
    }
    try {
      String argument = SourceText.oneLine(code.substring(call.end(), close));
      return call(call.group(1), argument, scope);
    } catch (Refusal refusal) {
      report.add(source.line(from), refusal);
      return null;
    }
  }

  /** Drools takes "end" for the end of a rule only if something that it knows comes next. */
  private void reportSurplus(int at, int to, Report report) {
    Matcher end = END.matcher(mask).region(at, to);
    if (end.lookingAt()) {
      report.add(source.line(skip(end.end())), "only another rule may follow \"end\".");
    } else {
      report.add(source.line(at), ONE_CALL);
    }
  }

  private static Draft.Call call(String method, String argument, Scope scope) throws Refusal {
    RuleKind kind =
        switch (method) {
          case "indicate" -> RuleKind.INDICATOR;
          case "tag" -> RuleKind.TAG;
          case "conclude" -> RuleKind.CONCLUSION;
          case "excuse" -> RuleKind.EXCUSE;
          case "suggest" -> RuleKind.SUGGESTION;
          default ->
              throw new Refusal(
                  "verdict has no call "
                      + quote(method)
                      + "."
                      + Spelling.suggestionOrAll(method, CALLS, "It has"));
        };
    if (kind != RuleKind.INDICATOR) {
      if (!argument.isEmpty()) {
        throw new Refusal("verdict." + method + "() takes nothing: the rule's name is the id.");
      }
      return new Draft.Call(kind, null, "");
    }
    Expression value =
        argument.isEmpty()
            ? null
            : new ExpressionTranslator(scope, null, argument).translate(Drlx.parse(argument));
    if (value == null || value.type() != ValueType.NUMBER) {
      throw new Refusal("verdict.indicate takes one number, as in verdict.indicate($value).");
    }
    PatternTranslator.checkSize(scope.describe(value, 0));
    return new Draft.Call(kind, value, argument);
  }

  private int skip(int from) {
    int at = from;
    while (at < mask.length() && Character.isWhitespace(mask.charAt(at))) {
      at++;
    }
    return at;
  }
}
