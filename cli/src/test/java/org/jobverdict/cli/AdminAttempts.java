package org.jobverdict.cli;

import static org.jobverdict.cli.Attempt.MIB;
import static org.jobverdict.cli.Attempt.each;
import static org.jobverdict.cli.Attempt.get;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.json.JsonMapper;

/** Rules, and the other things that administrators send or ask for, at their limits. */
final class AdminAttempts {
  private static final String CLUSTER = "/api/v1/clusters/c";
  private static final Attempt.Route DRAFT = new Attempt.Route("POST /api/v1/rule-sets");
  private static final Attempt.Route INCIDENT = new Attempt.Route("POST " + CLUSTER + "/incidents");
  private static final Attempt.Route POLICY = new Attempt.Route("POST /api/v1/policies");
  private static final Attempt.Route TEMPLATE =
      new Attempt.Route("POST /api/v1/mail-templates/test/preview");
  private static final Attempt.Route CONSULTATION =
      new Attempt.Route("POST " + CLUSTER + "/consultations");

  static final List<Attempt> RULES =
      List.of(
          refused("a rule file", () -> "//" + "x".repeat(256 << 10), "256 KiB"),
          DRAFT.text("rule files", () -> draft(files(4001, i -> "")), 422, "4000 files"),
          refused("rules", () -> each(2001, "", i -> rule(i, "Job()")), "2000 rules"),
          refused(
              "a chain of rules",
              () ->
                  rule(0, "Job()") + each(101, "", i -> rule(i, "Tag(id == \"r" + (i - 1) + "\")")),
              "100 deep"),
          refused("patterns", () -> rule(0, "Job() ".repeat(25)), "24 patterns"),
          refused(
              "constraints",
              () -> rule(0, "Job(" + each(33, ",", i -> "cores > " + i) + ")"),
              "32 constraints"),
          refused(
              "branches",
              () -> rule(0, "(Job(cores > 1) or Job(gpus > 1)) ".repeat(8)),
              "128 branches"),
          refused(
              "parentheses",
              () -> rule(0, "Job(" + "(".repeat(9) + "cores > 1" + ")".repeat(10)),
              "8 deep"),
          refused(
              "operators",
              () -> rule(0, "Job(cores > 1" + " + 1".repeat(200) + ")"),
              "200 operator"),
          refused(
              "patterns in a constraint",
              () ->
                  rule(
                      0,
                      each(5, " ", i -> "Metric(name == \"m" + i + "\", $v" + i + " : avg)")
                          + " Job(cores > $v1 + $v2 + $v3 + $v4 + $v5)"),
              "4 other patterns"),
          refused(
              "terms",
              () ->
                  rule(
                      0,
                      "Job($v0 : cores, "
                          + each(12, ",", i -> "$v%d : ($v%d + $v%<d)".formatted(i, i - 1))
                          + ", $v12 > 1)"),
              "2000 terms"),
          refused("a regular expression", () -> matching("x".repeat(501)), "500 characters"),
          refused("its counts", () -> matching("(x{40}){40}"), "multiply to 1000"),
          refused(
              "patterns of all rules",
              () -> each(30, "", i -> rule(i, "(Job(cores > 1) or Job(gpus > 1)) ".repeat(7))),
              "20000 patterns"),
          refused(
              "steps",
              () -> each(120, "", i -> rule(i, "Job(name matches \"x{999}\")")),
              "10000000 steps"),
          DRAFT.text(
              "the work of parsing",
              () ->
                  draft(
                      files(
                          4,
                          i ->
                              rule(
                                  i,
                                  ("Job("
                                          + "(".repeat(7)
                                          + each(40, " || ", n -> "cores > " + n)
                                          + ")".repeat(8))
                                      .repeat(20)))),
              422,
              "too involved to parse"),
          DRAFT.text(
              "the most rules",
              () ->
                  draft(
                      files(
                          19,
                          file ->
                              each(
                                  100,
                                  "",
                                  i ->
                                      rule(
                                          100 * file + i,
                                          "Job(cores > " + i + ", gpus < " + file + ")")))),
              201,
              "version"));

  static final List<Attempt> REQUESTS =
      List.of(
          DRAFT.text(
              "a JSON body", () -> "{\"message\":\"" + "x".repeat(MIB) + "\"}", 413, "1 MiB"),
          POLICY.text("its nesting", () -> "[".repeat(33) + "]".repeat(33), 400, "32 levels"),
          INCIDENT.text(
              "an incident's title",
              () -> incident("title", "x".repeat(201)),
              422,
              "200 characters"),
          INCIDENT.text(
              "its description",
              () -> incident("description", "x".repeat(20_001)),
              422,
              "20000 characters"),
          INCIDENT.text("its nodes", () -> incident("nodes", "n[1-200001]"), 422, "200,000 hosts"),
          INCIDENT.text(
              "their names", () -> incident("nodes", "n".repeat(99) + "[1-200000]"), 422, "8 MiB"),
          INCIDENT.text(
              "the widest incident",
              () -> incident("nodes", "n".repeat(34) + "[1-200000]"),
              201,
              "confirmed"),
          CONSULTATION.text(
              "a consultation's note",
              () -> json(Map.of("user", "u", "time", "2025-03-02", "note", "x".repeat(4001))),
              422,
              "4000"),
          get("the days around a contact", CLUSTER + "/effects?days=367", 400, "366"),
          TEMPLATE.text("a template", () -> json(Map.of("text", "x".repeat(32_001))), 422, "32000"),
          TEMPLATE.text(
              "its sections",
              () -> json(Map.of("text", "{{#user}}{{/user}}".repeat(201))),
              422,
              "200 sections"),
          POLICY.text("a policy's id", () -> policy("id", "x".repeat(65)), 422, "up to 64"),
          POLICY.text("its title", () -> policy("title", "x".repeat(201)), 422, "200 characters"),
          POLICY.text(
              "its lists",
              () ->
                  policy(
                      "exempt",
                      Map.of("users", IntStream.range(0, 10_001).mapToObj(i -> "u" + i).toList())),
              422,
              "10000"),
          POLICY.text("its times", () -> policy("grace", "31d"), 422, "to 30d"),
          new Attempt.Route("PUT " + CLUSTER + "/users/u/attributes")
              .text(
                  "a user's attribute",
                  () -> json(Map.of("a", "x".repeat(4097))),
                  422,
                  "4096 characters"),
          get("a recent window", CLUSTER + "/jobs/1/window?length=31d", 400, "to 30d"),
          get("the points of a chart", CLUSTER + "/jobs/1/series?points=1001", 400, "1000"),
          get(
              "steps of a queue report",
              CLUSTER + "/queue-report?from=2020-01&to=2020-12&step=PT1M",
              400,
              "100,000"));

  private AdminAttempts() {}

  private static Attempt refused(String what, Supplier<String> file, String words) {
    return DRAFT.text(what, () -> draft(Map.of("site.drl", file.get())), 422, words);
  }

  private static Map<String, String> files(int count, IntFunction<String> text) {
    return IntStream.range(0, count)
        .boxed()
        .collect(Collectors.toMap(i -> "f" + i + ".drl", text::apply));
  }

  private static String draft(Map<String, String> files) {
    return json(Map.of("base", "active", "message", "m", "put", files));
  }

  private static String rule(int number, String conditions) {
    return "rule \"r" + number + "\" when " + conditions + " then verdict.tag(); end\n";
  }

  private static String matching(String expression) {
    return rule(0, "Job(name matches \"" + expression + "\")");
  }

  private static String incident(String key, Object value) {
    return with(
        Map.of(
            "reason",
            "cooling-failure",
            "severity",
            "critical",
            "title",
            "t",
            "from",
            "2025-03-02"),
        key,
        value);
  }

  private static String policy(String key, Object value) {
    return with(Map.of("id", "p", "title", "t", "conclusions", List.of("no-gpu-use")), key, value);
  }

  private static String with(Map<String, Object> sound, String key, Object value) {
    Map<String, Object> body = new HashMap<>(sound);
    body.put(key, value);
    return json(body);
  }

  private static String json(Object value) {
    return JsonMapper.shared().writeValueAsString(value);
  }
}
