package org.jobverdict.console.drafts;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jobverdict.console.frame.Page;
import org.jobverdict.rules.parse.Outline;
import org.jspecify.annotations.Nullable;

/**
 * The editor on one file of a version.
 *
 * @param file its path, which the version need not have yet; empty for a new file without a name
 * @param refused whether the text shown was posted and not stored
 */
public record Editor(
    Version version,
    String file,
    Checks checks,
    boolean refused,
    @Nullable Trial trial,
    @Nullable String trialError)
    implements Page {
  static final String TESTS = ".test.yaml";

  private static final String RULES = ".drl";
  private static final String NEW_RULE =
      """
      rule "%s"
          @title("A wide job leaves most cores idle")
          @kind("advice")
          @advice("The job kept {busyCores} of {cores} busy.")
      when
          Job(cores > 512)
          Indicator(id == "low-cpu", level >= 0.5)
      then
          verdict.conclude();
      end
      """;
  private static final String NEW_TESTS =
      """
      job: {state: COMPLETED, elapsedSeconds: 3600, cores: 8}
      cases:
        - name: a small, busy job
          job: {metrics: {cpu: 95}}
          matches: false
      """;

  @Override
  public String template() {
    return "drafts/editor.jte";
  }

  public boolean exists() {
    return version.texts().containsKey(file);
  }

  public boolean ofTests() {
    return file.endsWith(TESTS);
  }

  public String path() {
    return file.isEmpty() ? "site/my-rule.drl" : file;
  }

  /** A new file starts with an example. */
  public String text() {
    return version
        .texts()
        .getOrDefault(file, ofTests() ? NEW_TESTS : NEW_RULE.formatted(stem(path())));
  }

  /** The tests of a rule file, or the other way round; it may not exist yet. */
  public String partner() {
    if (ofTests()) {
      String rule = stem(file);
      return version.texts().entrySet().stream()
          .filter(each -> each.getValue().contains(rule))
          .map(Map.Entry::getKey)
          .filter(each -> rules(version, each).contains(rule))
          .findFirst()
          .orElse(folder(file) + rule + RULES);
    }
    String name = rules(version, file).stream().findFirst().orElse(stem(file)) + TESTS;
    return named(version, name).findFirst().orElse(folder(file) + name);
  }

  /** The files that test the rules of a file. They go by the rules' names, in any folder. */
  static List<String> tests(Version version, String file) {
    return rules(version, file).stream().flatMap(rule -> named(version, rule + TESTS)).toList();
  }

  private static List<String> rules(Version version, String file) {
    String text = file.endsWith(RULES) ? version.texts().getOrDefault(file, "") : "";
    try {
      return Outline.of(text).stream().map(Outline::name).toList();
    } catch (IllegalArgumentException broken) {
      // A merge with new built-in rules can store such a file, and it must still open.
      return List.of();
    }
  }

  private static Stream<String> named(Version version, String name) {
    return version.texts().keySet().stream().filter(each -> name(each).equals(name));
  }

  public Map<String, List<String>> folders() {
    return version.texts().keySet().stream()
        .sorted()
        .collect(Collectors.groupingBy(Editor::folder, TreeMap::new, Collectors.toList()));
  }

  /** With its last slash; empty at the top. */
  public static String folder(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }

  public static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static String stem(String path) {
    return name(path).replaceFirst("[.](drl|test[.]yaml)$", "");
  }
}
