package org.jobverdict.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jobverdict.facts.incident.ClusterHistory;
import org.jobverdict.facts.job.Circumstances;
import org.jobverdict.facts.job.JobFacts;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.engine.Judge;
import org.jobverdict.rules.engine.Suggester;
import org.jobverdict.rules.parse.RuleParser;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.Suggestion;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One version of the rules, checked and ready to judge. It is immutable and thread-safe, and the
 * same job always gets the same verdict from it.
 */
public final class RuleSet {
  static final int MAX_TOTAL_BYTES = 4 * 1024 * 1024;

  private static final int VERSION_BYTES = 4;

  private final RuleBook book;
  private final List<RuleError> warnings;
  private final String version;
  private final Judge judge;
  private final Suggester suggester;

  private RuleSet(RuleBook book, List<RuleError> warnings, String version) {
    this.book = book;
    this.warnings = warnings.stream().distinct().sorted(RuleError.BY_PLACE).toList();
    this.version = version;
    judge = new Judge(book, rule -> !rule.disabled(), version);
    suggester = new Suggester(book, rule -> !rule.disabled());
  }

  /** Compiles the files under a version that is a short hash of their DRL, wherever it is filed. */
  public static RuleSet compile(RuleFiles files) throws InvalidRulesException {
    return compile(files, hash(files));
  }

  /** Compiles the files under a version of the caller's choosing. */
  public static RuleSet compile(RuleFiles files, String version) throws InvalidRulesException {
    List<RuleError> errors = new ArrayList<>();
    List<RuleError> warnings = new ArrayList<>();
    RuleBook book =
        RuleParser.parse(
            withinLimits(files, errors),
            (file, line, message) -> errors.add(new RuleError(file, line, message)),
            (file, line, message) -> warnings.add(new RuleError(file, line, message)));
    if (errors.isEmpty() && book.rules().stream().allMatch(Rule::ofCluster)) {
      // Every job would pass for efficient.
      errors.add(
          new RuleError(
              "",
              0,
              files.rules().isEmpty()
                  ? "there is no .drl file. \"jobverdict rules init DIR\" writes the built-in ones."
                  : book.rules().isEmpty()
                      ? "the .drl files hold no rule."
                      : "the .drl files hold no rule about jobs."));
    }
    if (!errors.isEmpty()) {
      throw new InvalidRulesException(errors);
    }
    return new RuleSet(book, warnings, version);
  }

  public Verdict judge(JobRecord job) {
    return judge(job, Circumstances.NONE);
  }

  public Verdict judge(JobRecord job, Circumstances circumstances) {
    return judge.judge(JobFacts.of(job), circumstances);
  }

  /** The verdict with its reasons, which takes far longer than the verdict alone. */
  public Explanation explain(JobRecord job) {
    return explain(job, Circumstances.NONE);
  }

  public Explanation explain(JobRecord job, Circumstances circumstances) {
    return judge.explain(JobFacts.of(job), circumstances);
  }

  /**
   * What the cluster rules find, by time: one suggestion for one trouble. It goes by the times in
   * the history alone, in whatever order that is given. A cluster rule cannot fail.
   */
  public List<Suggestion> suggest(ClusterHistory history) {
    return suggester.suggest(history);
  }

  /**
   * How much history on each side of an event decides whether it is evidence. A trouble that
   * outlasts the history is found as far as that reaches.
   */
  public Duration longestWindow() {
    return suggester.reach();
  }

  /** Every rule by name, disabled ones too, but not the settings. */
  public List<Rule> rules() {
    return book.rules();
  }

  /** What is legal but probably a mistake, by file and line. */
  public List<RuleError> warnings() {
    return warnings;
  }

  /** What its verdicts give as {@code ruleSet}. */
  public String version() {
    return version;
  }

  /** Under this run time, rules see no metric. */
  public double minimumRunSeconds() {
    return book.minimumRunSeconds();
  }

  /** A judge by which the rule can be tested, even if it is disabled. */
  Judge judgeWith(@Nullable Rule tested) {
    return tested != null && tested.disabled()
        ? new Judge(book, rule -> !rule.disabled() || rule.name().equals(tested.name()), version)
        : judge;
  }

  /** The same for a cluster rule. */
  Suggester suggesterWith(Rule tested) {
    return tested.disabled()
        ? new Suggester(book, rule -> !rule.disabled() || rule.name().equals(tested.name()))
        : suggester;
  }

  /** The DRL that is worth parsing. Sizes are in bytes, so that a folder can hold the same set. */
  private static SortedMap<String, String> withinLimits(RuleFiles files, List<RuleError> errors) {
    if (files.files().size() > RuleFiles.MAX_FILES) {
      errors.add(RuleFiles.tooMany());
      return new TreeMap<>();
    }
    withinSize(files.tests(), RuleFiles.TEST_SUFFIX, errors);
    return withinSize(files.rules(), RuleFiles.RULE_SUFFIX, errors);
  }

  private static SortedMap<String, String> withinSize(
      SortedMap<String, String> files, String suffix, List<RuleError> errors) {
    SortedMap<String, String> texts = new TreeMap<>();
    long total = 0;
    for (Map.Entry<String, String> file : files.entrySet()) {
      int bytes = file.getValue().getBytes(UTF_8).length;
      total += bytes;
      if (bytes > RuleFiles.MAX_FILE_BYTES) {
        errors.add(RuleFiles.tooLarge(file.getKey()));
      } else {
        texts.put(file.getKey(), file.getValue());
      }
    }
    if (total > MAX_TOTAL_BYTES) {
      errors.add(new RuleError("", 0, "the " + suffix + " files are larger than 4 MiB together."));
      texts.clear();
    }
    return texts;
  }

  private static String hash(RuleFiles files) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      files.rules().values().stream()
          .map(text -> text.replace("\r\n", "\n") + '\0')
          .sorted()
          .forEach(text -> digest.update(text.getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest(), 0, VERSION_BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
