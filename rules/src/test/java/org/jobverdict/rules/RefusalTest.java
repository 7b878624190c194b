package org.jobverdict.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jobverdict.rules.Fixtures.errors;
import static org.jobverdict.rules.Fixtures.indicator;
import static org.jobverdict.rules.Fixtures.problem;
import static org.jobverdict.rules.Fixtures.rule;
import static org.jobverdict.rules.Fixtures.tag;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
  private static final String SOUND =
      """
      rule "a" @title("A") @bound("lower") @high(60)
      when
        $j : Job(cores > 1 && gpus < 9, state in ("FAILED", "TIMEOUT"), name not matches "x.*")
        (Metric(name == "cpu", $v : avg) or Metric(name == "gpu", $v : (max / $j.cores)))
        not (Tag(id == "b") and exists Job(mentions("x")))
      then
        verdict.indicate(min($v, 5));
      end
      rule "b" when Job() then verdict.tag(); end
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          Job(coers > 1) => Job has no field "coers". Did you mean "cores"?
          Job(name == 'a" || name != "b') => can hold a double quote
          job(cores > 1) => there is no fact "job". Did you mean "Job"?
          Object() => The facts are Job, Metric, Indicator, Tag, Dispute,
          Job(state == "FAILD") => state is never "FAILD". Did you mean "FAILED"?
          Job(state not in ("FAILED", "done")) => state is never "done"
          Job($s : launchMode, "shell" == $s) => It is one of batch, interactive.
          Metric(name == "cpu", source != "sacct") => source is never "sacct"
          Job(cores == "8") => cannot compare a number with text
          Job(name > 3) => needs a number, not text
          Job(cores) => is a number. Compare it
          Job(cores = 3) => To compare, write ==
          Job(cores > 1 and gpus > 1) => write && and ||
          Job(cores < 1 && > -1 || running) => write the left side
          Job(cores > 010) => Write a number as in
          Job(cores & 1 == 1) => is not allowed
          Job(cores > 1; gpus > 1) => with commas
          Job(cores > $n) => $n is not bound
          Job(n : cores) => starts with $
          Job($n : cores, $n : gpus) => bound twice
          Job($r : cores / gpus) => in parentheses
          Job($r : cores / gpus > 2) => in parentheses
          not Job($n : cores) Job(gpus > $n) => $n has no value here
          (Job($n : cores) or Job(running)) Job(gpus > $n) => $n has no value here
          Job(running == null) => only a number or a text
          Job(mention("x")) => Did you mean "mentions"?
          Job(mentions(name)) => only text in quotes
          Job(mentions("")) => empty text
          Metric(mentions("x")) => belongs in a Job pattern
          Job(attributes["k"] == "v") => attribute("key")
          Job(name matches "(") => no regular expression
          Job(name matches "(a{100}){100}") => may multiply to 1000
          Job(name matches user) => only text in quotes
          Job(getClass() != null) => no field "class"
          Job(name.toUpperCase() == "X") => cannot call "toUpperCase"
          Job(System.getProperty("x") == null) => cannot call "getProperty"
          Job(java.lang.System.getProperty("x") == null) => cannot call "getProperty"
          Job(new Object() != null) => is not allowed
          Job((cores > 1 ? 1 : 0) == 1) => is not allowed
          Job(cores++ > 1) => is not allowed
          eval(true) => "eval" is not allowed
          forall(Job(cores > 1)) => "forall" is not allowed
          $j : Job() Job() from $j => "from" is not allowed
          Job() from entry-point "x" => "from" is not allowed
          Job() over window:length(1) => "over" are not allowed
          accumulate(Metric($v : avg); $s : sum($v)) => not allowed
          Job() do[x] => a condition is a pattern
          Job() @watch(cores) => belongs between a rule's name and "when"
          Tag() => must name its id
          Tag(id != "z") => must name its id
          Indicator(id == "a" || level > 0) => must name its id
          Tag(id == "r") => in a cycle: r needs r
          Metric(avg > 1) Metric(avg < 9) => only one Metric pattern
          Job(name == “x”) => U+201C
          Job(cores > 1 => never closed
          Job(cores > 1)) => closes nothing
          Job(name == "x) => closing quote is missing
          Job() /* note => never closed
          Job() # note => Write // instead
          """)
  void aBadConditionIsNamedAtItsLine(String when, String message) {
    assertOneError(tag("r", when), 4, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          salience 10 => Rules are ordered by the ids they name
          enabled false => @disabled(true)
          no-loop => "no-loop" is not allowed
          dialect "mvel" => "dialect" is not allowed
          agenda-group "x" => "agenda-group" is not allowed
          timer (int: 1s) => "timer" is not allowed
          extends "other" => "extends" is not allowed
          @titel("x") => Did you mean "title"?
          @title(x) => takes text in quotes
          @title("a" + System.getProperty("x")) => takes text in quotes
          @title("a" +) => takes text in quotes
          @title("a") @title("b") => given twice
          @priority(4 * 10) => one plain number
          @priority(1.5) => whole number
          @high(60) => does not apply to a conclusion
          @kind("problme") => Did you mean "problem"?
          @category("waste") => It is one of launch-error
          @disabled(yes) => It is one of true, false
          @advice("Ask for {core}.") => no placeholder "{core}". Did you mean "cores"?
          @overrides("nothing") => there is no rule "nothing" to override
          @overrides("r") => itself an override
          """)
  void aBadHeadIsNamedAtItsLine(String head, String message) {
    assertOneError(problem("r", head, "Job()"), 2, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          verdict.tag(); verdict.tag(); => exactly one call
          verdict.tag().getClass(); => exactly one call
          System.out.println("x"); => exactly one call
          insert(new Tag("x")); => exactly one call
          if (true) { verdict.tag(); } => exactly one call
          verdict.tag(); then[x] verdict.tag(); => exactly one call
          verdict.tag("x"); => takes nothing
          verdict.conlcude(); => Did you mean "conclude"?
          verdict.cancel(); => has no call "cancel"
          verdict.indicate(); => takes one number
          verdict.indicate($j.name); => takes one number
          verdict.indicate(cores); => means nothing after "then"
          verdict.indicate(1, 2); => cannot read
          verdict.indicate($j.cores junk); => cannot read
          verdict.indicate($j.hashCode()); => no field "hashCode"
          """)
  void aBadCallIsNamedAtItsLine(String then, String message) {
    assertOneError(rule("r", "", "$j : Job()", then), 6, message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function int f() { return 1; }",
        "declare X  a : int = 1 end",
        "query \"q\" Job() end",
        "global java.util.List list;",
        "import java.io.File;",
        "import static java.lang.System.exit;",
        "import function java.lang.Math.abs;",
        "import org.jobverdict.facts.job.JobRecord;",
        "dialect \"mvel\"",
        "unit X;",
        "@title(\"x\")",
        "junk",
        "// \\u000a"
      })
  void nothingButRulesStandsInAFile(String statement) {
    assertThat(errors("\n" + statement + "\n" + tag("r", "Job()")))
        .isNotEmpty()
        .allMatch(error -> error.line() == 2);
    assertThat(errors(tag("r", "Job()") + statement + "\n"))
        .isNotEmpty()
        .allMatch(error -> error.line() == 8);
  }

  @Test
  void aWordOrSignPutInAnywhereIsNeverDropped() {
    assertThat(errors(SOUND)).isEmpty();
    for (MatchResult token : tokens()) {
      for (String junk : List.of(" zzz ", " 7 ", " \"s\" ", " ? ", " , ")) {
        String text = new StringBuilder(SOUND).insert(token.end(), junk).toString();
        assertThat(errors(text)).as(text).isNotEmpty();
      }
    }
  }

  @Test
  void aMangledFileCompilesOrGetsErrorsWithLines() {
    Random random = new Random(1);
    List<MatchResult> tokens = tokens();
    for (int round = 0; round < 1000; round++) {
      MatchResult place = tokens.get(random.nextInt(tokens.size()));
      String other = round % 3 == 0 ? "" : tokens.get(random.nextInt(tokens.size())).group();
      String text =
          round % 10 == 0
              ? SOUND.substring(0, place.end())
              : new StringBuilder(SOUND).replace(place.start(), place.end(), other).toString();
      assertThat(errors(text))
          .as(text)
          .allMatch(error -> error.line() >= 1 && error.line() <= 9)
          .noneMatch(error -> error.message().contains("Exception"));
    }
  }

  @Test
  void allErrorsComeInOnePassAndNoneFollowsFromAnother() {
    Map<String, String> files =
        Map.of(
            "a.drl",
            indicator("a", "@titel(\"x\")", "Job($v : core,\n gpu > $v)", "$v"),
            "sub/b.drl",
            "/* two\r\nlines */\r\n" + tag("b", "Job(state == \"X\")") + tag("a", "Job()"),
            "c.drl",
            tag("c", "Job(cores >)") + tag("d", "Job(> >)"));

    assertThat(errors(files))
        .extracting(error -> error.file() + ":" + error.line())
        .containsExactly(
            "a.drl:2", "a.drl:4", "a.drl:5", "c.drl:4", "c.drl:11", "sub/b.drl:6", "sub/b.drl:10");
  }

  @Test
  void aMissingEndOrCallIsNamed() {
    assertOneError("rule \"a\" when Job() then verdict.tag();\n" + tag("b", "Job()"), 2, "\"end\"");
    assertOneError("rule \"a\" when Job() then verdict.tag();\n", 1, "ends too early");
    assertOneError("rule \"a\" when Job()\nthen end", 2, "exactly one call");
  }

  @Test
  void anIndicatorNeedsSoundThresholds() {
    assertOneError(indicator("r", "@high(1)", "Job()", "1"), 1, "needs @bound");
    assertOneError(indicator("r", "@bound(\"lower\")", "Job()", "1"), 1, "needs @high");
    assertOneError(indicator("r", "@bound(\"low\")", "Job()", "1"), 2, "\"lower\"");
    assertOneError(indicator("r", "@bound(\"upper\") @low(5) @high(5)", "Job()", "1"), 2, "@low");
  }

  @Test
  void aCycleIsNamedWhole() {
    assertOneError(
        tag("a", "not Tag(id == \"b\")") + tag("b", "Tag(id in (\"a\"))"), 11, "a needs b needs a");
  }

  @Test
  void anOverrideMustFitItsRule() {
    String base = tag("a", "Job()");
    String overrides = "@overrides(\"a\")";
    assertOneError(base + problem("b", overrides, "Job()"), 9, "the same call");
    assertOneError(base + rule("b", overrides, "Metric()", "verdict.tag();"), 8, "needs a Job");
    assertOneError(
        base + rule("b", overrides, "Metric($v : avg) Job(cores > $v)", "verdict.tag();"),
        11,
        "second Job pattern");
  }

  @Test
  void namesAreChecked() {
    assertOneError(tag("a<b>", "Job()"), 1, "a name has");
    assertOneError(tag("settings", "Job()"), 1, "kept for the settings");
    assertOneError(tag("a", "Job()") + tag("a", "Job()"), 8, "taken by the rule at site.drl:1");
  }

  @Test
  void aSetWithoutRulesIsRefused() {
    assertThat(errors(Map.of("a.test.yaml", "")).get(0).toString()).contains("no .drl file");
    assertOneError("// nothing yet", 0, "hold no rule");
  }

  @Test
  void whatIsPastALimitIsRefused() {
    assertOneError(tag("r", "Job()") + " ".repeat(256 * 1024), 0, "256 KiB");
    assertOneError(tag("r", "Job(" + "(".repeat(50) + "true" + ")".repeat(51)), 4, "nested");
    assertOneError(tag("r", "Job(" + "!".repeat(5000) + "running)"), 4, "operator signs");
    assertOneError(tag("r", "Job(" + "(a)".repeat(40) + "b)"), 4, "too involved");
    assertOneError(tag("r", "Job(" + "running, ".repeat(32) + "true)"), 4, "32 constraints");
    assertOneError(tag("r", "Job() ".repeat(25)), 1, "24 patterns");
    assertOneError(tag("r", "(Job() or Job()) ".repeat(8)), 1, "128 branches");
    assertOneError(tag("r", "Metric(name in ('a', 'b')) ".repeat(10)), 1, "1000 ways");
    assertOneError(
        tag("r", repeat(5, "Job($v%d : cores) ") + "Job($v1 + $v2 + $v3 + $v4 + $v5 > 1)"),
        4,
        "4 other patterns");
    assertOneError(
        tag("r", "Job($v0 : cores" + repeat(20, ", $v%1$d : ($v%2$d + $v%2$d)") + ")"),
        4,
        "2000 terms");
    assertOneError(repeat(2001, "rule r%d when then verdict.tag(); end\n"), 0, "2000 rules");
    assertThat(errors(repeat(150, tag("r%d", "Tag(id == 'r%d')"))).toString()).contains("100 deep");
  }

  @Test
  void aRuleAtTheLimitsRuns() {
    String widest = ("Job(" + "started, ".repeat(31) + "true) ").repeat(24);
    String deepest = "Job(" + "(".repeat(7) + "!".repeat(200) + "started" + ")".repeat(8);

    assertThat(Fixtures.compile(tag("a", widest), tag("b", deepest)).judge(Fixtures.job("")).tags())
        .containsExactly("a", "b");
  }

  @Test
  void anIdThatNoRuleMakesIsOnlyAWarning() {
    RuleSet rules =
        Fixtures.compile(
            tag("wide", "Job()"),
            tag("r", "Tag(id == \"wid\")\nIndicator(id == \"wide\")\nMetric(name == \"CPU\")"));

    assertThat(rules.warnings())
        .extracting(RuleError::toString)
        .containsExactly(
            "site.drl:12: rule \"r\": no rule makes the tag \"wid\", so it is never present."
                + " Did you mean \"wide\"?",
            "site.drl:13: rule \"r\": no rule makes the indicator \"wide\", so it is never present."
                + " That id belongs to the tag in site.drl.",
            "site.drl:14: rule \"r\": metric names are in lower case, so this never matches."
                + " Write \"cpu\".");
  }

  private static List<MatchResult> tokens() {
    return Pattern.compile("\"[^\"]*\"|[@$\\w]+|&&|==|\\S").matcher(SOUND).results().toList();
  }

  private static String repeat(int times, String format) {
    return IntStream.rangeClosed(1, times)
        .mapToObj(number -> format.formatted(number, number - 1))
        .collect(Collectors.joining());
  }

  private static void assertOneError(String text, int line, String message) {
    List<RuleError> errors = errors(text);
    assertThat(errors).hasSize(1);
    assertThat(errors.get(0).message()).contains(message);
    assertThat(errors.get(0).line()).as(errors.toString()).isEqualTo(line);
  }
}
