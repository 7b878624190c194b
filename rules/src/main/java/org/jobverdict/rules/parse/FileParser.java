package org.jobverdict.rules.parse;

import static org.jobverdict.rules.parse.Report.quote;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.drl.ast.descr.BaseDescr;
import org.drools.drl.ast.descr.PackageDescr;
import org.drools.drl.ast.descr.RuleDescr;
import org.drools.drl.parser.DroolsParserException;
import org.jspecify.annotations.Nullable;

/**
 * Parses one file. Every character must be accounted for, as a rule or a tolerated import, so
 * nothing that Drools' parser understood or skipped is lost without an error.
 */
final class FileParser {
  private static final Pattern TOLERATED =
      Pattern.compile(
          "[\\s;]++"
              + "|import\\s++org[.]jobverdict[.][a-z.]*+(?:(?:Job|Metric|Indicator|Tag|Dispute|Incident|NodeDown"
              + "|Node|Partition|Cluster|Service)\\b|[*])");
  private static final Pattern WORD = Pattern.compile("[\\w-]+|\\S");
  private static final Pattern TOKEN = Pattern.compile("(?:input|alternative at input) '(.*?)'");
  private static final Pattern RULE = Pattern.compile(" in rule \"([^\"]*)\"");
  private static final Pattern UNENDED = Pattern.compile("[)]\\s*+;?\\s*+rule(?=\\s)");

  private final Report report;
  private final SourceText source;
  private final String mask;
  private final Effort effort;

  FileParser(String text, Report report, Effort effort) {
    this.effort = effort;
    this.report = report;
    source = new SourceText(text, report);
    mask = source.mask();
  }

  List<Draft> parse() {
    PackageDescr parsed = report.count() == 0 ? descriptors() : null;
    if (parsed == null) {
      return List.of();
    }
    List<RuleDescr> rules = new ArrayList<>(parsed.getRules());
    rules.removeIf(RuleDescr::isQuery);
    rules.sort(Comparator.comparingInt(BaseDescr::getStartCharacter));
    List<SourceText.Annotation> unclaimed = new ArrayList<>(source.annotations());
    RuleTranslator translator = new RuleTranslator(source, unclaimed);
    List<Draft> drafts = new ArrayList<>();
    int from = 0;
    for (RuleDescr rule : rules) {
      checkBetweenRules(from, rule.getStartCharacter());
      drafts.add(translator.translate(rule, report.forRule(rule.getName())));
      from = rule.getEndCharacter();
    }
    checkBetweenRules(from, mask.length());
    for (SourceText.Annotation annotation : unclaimed) {
      report.add(
          annotation.line(),
          quote("@" + annotation.name()) + " belongs between a rule's name and \"when\".");
    }
    return drafts;
  }

  private @Nullable PackageDescr descriptors() {
    effort.addSigns(mask);
    if (effort.exhausted()) {
      report.add(
          1,
          "with this file, the rules are too involved to parse. Use fewer levels of parentheses.");
      return null;
    }
    Descriptors read;
    try {
      read = Descriptors.of(source.code(), effort);
    } catch (Descriptors.Exhausted e) {
      report.add(e.line, "this is too involved to parse. Use fewer levels of parentheses.");
      return null;
    }
    if (read.errors().isEmpty()) {
      return read.parsed();
    }
    Matcher unended = UNENDED.matcher(mask);
    if (unended.find()) {
      report.add(source.line(unended.end()), "\"end\" is missing before this rule.");
      return null;
    }
    int lastLine = source.line(mask.stripTrailing().length());
    // The parser stumbles on after an error, so only the first one in each rule means anything.
    Set<String> reported = new HashSet<>();
    for (DroolsParserException error : read.errors()) {
      String message = String.valueOf(error.getMessage());
      Matcher rule = RULE.matcher(message);
      String name = rule.find() ? rule.group(1) : "";
      if (name.isEmpty() ? reported.isEmpty() && reported.add(name) : reported.add(name)) {
        int line = error.getLineNumber();
        (name.isEmpty() ? report : report.forRule(name))
            .add(line > 0 ? Math.min(line, lastLine) : lastLine, syntax(message, name));
      }
    }
    return null;
  }

  private static String syntax(String message, String rule) {
    Matcher token = TOKEN.matcher(message);
    String found = token.find() ? token.group(1) : "";
    if (found.equals("<eof>") || found.equals("<EOF>")) {
      return "the file ends too early. A rule reads: rule \"id\" when ... then ... end.";
    }
    String cause =
        found.isEmpty() ? "cannot read this line." : "did not expect " + quote(found) + ".";
    if (found.equals("=")) {
      return cause + " To compare, write ==.";
    }
    if (!rule.isEmpty() && (found.equals("and") || found.equals("or"))) {
      return cause + " Inside a pattern, write && and ||.";
    }
    return cause + " A rule reads: rule \"id\" when Job(cores > 8, ...) then verdict.tag(); end.";
  }

  private void checkBetweenRules(int from, int to) {
    Matcher tolerated = TOLERATED.matcher(mask);
    int at = from;
    while (at < to) {
      if (tolerated.region(at, to).lookingAt()) {
        at = tolerated.end();
        continue;
      }
      Matcher word = WORD.matcher(mask).region(at, to);
      String first = word.lookingAt() ? word.group() : "";
      report.add(
          source.line(at),
          first.equals("import")
              ? "this import is not allowed. A rule file needs none, so remove it."
              : quote(first) + " is not allowed: a rule file holds only rules.");
      if (List.of("function", "declare", "query").contains(first)) {
        return;
      }
      int lineEnd = mask.indexOf('\n', at);
      at = lineEnd < 0 ? to : lineEnd;
    }
  }
}
