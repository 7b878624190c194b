package org.jobverdict.rules.forms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.jobverdict.rules.forms.Forms.JSON;
import static org.jobverdict.rules.forms.Forms.json;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Rule;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class SeededEditsTest {
  private static final String BEFORE =
      "package site;\n/* rule \"ghost\" when then end */\n"
          + "rule first when Job(name == \"then end\") then verdict.tag(); end\n";
  private static final String AFTER = "\nrule \"settings\" @minimumRunSeconds(5) when then end\n";
  private static final Pattern COMMENT = Pattern.compile("note\\d+");
  private static final Pattern TOKEN =
      Pattern.compile("\"[^\"]*\"|'[^']*'|@\\w+|[(),]|[^\\s(),\"]+");
  private static final List<String> ODD =
      List.of(
          "when then verdict.tag(); end",
          "when Job(cores > 1) Job(cores > 1); not Job(running) then verdict.conclude(); end",
          "then verdict.excuse(); end",
          "when Job(cores > 1) and Tag(id == \"a\") Tag(id == \"b\") then verdict.tag(); end",
          "when $j : Job(nodes == 2) (Job(gpus > 0)) Job(cores > -1) then verdict.tag(); end",
          "when not (Tag(id == \"a\")) exists Job(started) Job(gpus > 1) then verdict.tag(); end",
          "@overrides(\"first\") when Job(cores > 8, partition == \"p\") Job(nodes > 1) then"
              + " verdict.tag(); end");
  private static final List<String> PIECES =
      List.of(
          "'",
          "//",
          "/*",
          "*/",
          "end",
          " then ",
          "rule",
          "(",
          ")",
          ",",
          ";",
          "@title(",
          "+",
          "$v",
          "é",
          "日本",
          "😀",
          "#",
          "`",
          "%s",
          "$1",
          "word",
          " ",
          "package x;",
          "Job(",
          "||",
          "\u2028");

  @Test
  void randomEditsGiveTheFormAskedForAndKeepEverythingElse() {
    List<String> rules = new ArrayList<>();
    RuleForms builtIn = Forms.of(RuleFiles.builtIn());
    builtIn.names().forEach(name -> rules.add(builtIn.get(name).get("drl").asString()));
    ODD.forEach(body -> rules.add("rule \"odd\" " + body));
    for (int seed = 0; seed < 3 * rules.size(); seed++) {
      Random random = new Random(seed);
      String drl = rules.get(seed % rules.size());
      String name = drl.split("\"", 3)[1];
      String lineEnd = pick(random, List.of("\n", "\r\n", "\r"));
      String head = ((random.nextBoolean() ? "\uFEFF" : "") + BEFORE).replace("\n", lineEnd);
      String tail = AFTER.replace("\n", lineEnd);
      String text = head + (seed < rules.size() ? drl : scattered(drl, random)) + tail;
      text = text.replaceAll("\r\n|\r|\n", lineEnd);
      List<String> comments = comments(text);
      for (int round = 0; round < 2; round++) {
        text = editAndCheck(text, name, random, "seed " + seed);
        assertThat(text).as("seed " + seed).startsWith(head).endsWith(tail);
        assertThat(comments(text)).as(text).isEqualTo(comments);
        assertThat(text.replace(lineEnd, "")).as(text).doesNotContain("\r", "\n");
      }
    }
  }

  @Test
  void peoplesTextStaysText() {
    RuleForms forms = Forms.of(BEFORE + AFTER);
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      String advice = text(random, 60, "\"", "\n", "\t", "\nend\n", "\") when then end //");
      String title = "x" + text(random, 8, "\"").replace(" ", "_") + "x";
      String keyword = text(random, 8);
      ObjectNode body =
          JSON.createObjectNode()
              .put("kind", "conclusion")
              .put("file", "a.drl")
              .put("title", title)
              .put("advice", advice);
      body.putArray("keywords").add(keyword);

      List<Rule> rules = Forms.compile(forms.put("new", body)).rules();
      assertThat(rules).extracting(Rule::name).containsExactly("first", "new");
      Rule rule = rules.get(1);
      assertThat(rule.title()).isEqualTo(title);
      assertThat(((Action.Conclude) rule.action()).advice()).isEqualTo(advice);
      assertThat(rule.conditions()).hasSize(1);
      Expression test =
          rule.conditions().get(0).patterns().toList().get(0).constraints().get(0).test();
      assertThat(((Expression.Operation) test).operands())
          .hasSize(2)
          .endsWith(new Expression.TextLiteral(keyword));

      String field = pick(random, List.of("title", "advice", "keywords"));
      if (field.equals("keywords")) {
        body.putArray(field).add(keyword + pick(random, List.of("\\", "\"", "\n", "\uD800")));
      } else {
        body.put(field, title + pick(random, List.of("\\", "\\u0022", "\0", "\u001b", "\uD800")));
      }
      assertThatExceptionOfType(InvalidFormException.class)
          .isThrownBy(() -> forms.put("new", body))
          .extracting(InvalidFormException::field)
          .isEqualTo(field);
    }
  }

  private static String editAndCheck(String text, String name, Random random, String seed) {
    RuleForms forms = Forms.of(text);
    ObjectNode wanted = forms.get(name);
    assertThat(forms.put(name, wanted).files()).as(seed).isEqualTo(Map.of("a.drl", text));
    change(wanted, random);
    RuleFiles files;
    try {
      files = forms.put(name, wanted);
    } catch (InvalidFormException e) {
      throw new AssertionError(seed + "\n" + text + "\n" + wanted, e);
    }
    ObjectNode got = Forms.of(files).get(name);
    for (String key : List.of("title", "description", "disabled", "partitions", "annotations")) {
      assertThat(got.get(key)).as(seed).isEqualTo(wanted.get(key));
    }
    for (Map.Entry<String, JsonNode> field : wanted.get("form").properties()) {
      assertThat(unordered(got.get("form").get(field.getKey())))
          .as("%s, %s of %s", seed, field.getKey(), got)
          .isEqualTo(unordered(field.getValue()));
    }
    return files.files().get("a.drl");
  }

  private static void change(ObjectNode rule, Random random) {
    maybe(random, () -> rule.put("title", "T" + text(random, 4, "\"").replace(" ", "")));
    maybe(random, () -> rule.put("description", pick(random, List.of("", "a b c".repeat(40)))));
    maybe(random, () -> rule.put("disabled", random.nextBoolean()));
    if (!rule.get("overrides").isNull()) {
      rule.putArray("partitions").add("p" + random.nextInt(2));
    }
    if (!(rule.get("form") instanceof ObjectNode form)) {
      return;
    }
    if (form.has("metric")) {
      maybe(random, () -> form.put("metric", pick(random, List.of("cpu", "gpu"))));
      maybe(random, () -> form.put("reduction", pick(random, Reading.REDUCTIONS)));
      maybe(random, () -> form.put("low", -0.25).put("high", 1 + random.nextInt(99)));
    }
    if (form.has("advice")) {
      maybe(random, () -> form.put("advice", text(random, 30, "\"", "\n")));
    }
    if (form.has("kind")) {
      maybe(random, () -> form.put("kind", "advice").putNull("category"));
      maybe(random, () -> form.put("kind", "problem").put("category", "other").put("priority", 7));
    }
    for (String key : List.of("keywords", "wholeWords", "requiredTags", "forbiddenTags")) {
      ArrayNode list = thinned(form, key, random);
      maybe(random, () -> list.add("t" + random.nextInt(3)));
    }
    ArrayNode levels = thinned(form, "indicators", random);
    maybe(random, () -> levels.add(json("{'id': 'i', 'min': 0.25, 'max': 1}")));
    maybe(random, () -> levels.add(json("{'id': 'i', 'min': null, 'max': 0.1, 'not': true}")));
    ArrayNode conditions = thinned(form, "conditions", random);
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      conditions.add(condition(random));
    }
  }

  private static JsonNode condition(Random random) {
    String test =
        pick(
            random,
            List.of(
                "'field': 'cores', 'operator': '<=', 'value': " + random.nextInt(9),
                "'field': 'memoryBytes', 'operator': '>', 'value': 8589934592",
                "'field': 'elapsedSeconds', 'operator': '!=', 'value': -1.5e20",
                "'field': 'exitCode', 'operator': 'not in', 'value': [0, -1, 2.5]",
                "'field': 'running', 'operator': '==', 'value': " + random.nextBoolean(),
                "'field': 'state', 'operator': 'in', 'value': ['FAILED']",
                "'field': 'name', 'operator': 'not matches', 'value': 'a,(b|c)[.]'",
                "'field': 'partition', 'operator': 'contains', 'value': ''",
                "'attribute': 'project', 'operator': '==', 'value': 'p // 7'",
                "'metric': 'cpu', 'field': 'avg', 'operator': '<', 'value': 1e-9",
                "'metric': 'gpu', 'field': 'atMost', 'operator': '==', 'value': false",
                "'metric': 'memory', 'field': 'max', 'operator': '>=', 'value': 0.5"));
    return json("{" + test + (random.nextInt(4) == 0 ? ", 'not': true}" : "}"));
  }

  private static ArrayNode thinned(ObjectNode form, String key, Random random) {
    ArrayNode list = (ArrayNode) form.get(key);
    for (int index = list.size() - 1; index >= 0; index--) {
      if (random.nextBoolean()) {
        list.remove(index);
      }
    }
    return list;
  }

  /** The same rule with comments, line breaks and blanks in random places between its words. */
  private static String scattered(String drl, Random random) {
    int call = drl.lastIndexOf("verdict");
    StringBuilder text = new StringBuilder();
    int number = 0;
    for (MatchResult token : TOKEN.matcher(drl.substring(0, call)).results().toList()) {
      text.append(token.group())
          .append(
              switch (random.nextInt(10)) {
                case 0 -> " // note" + number++ + " \" end, (\n";
                case 1 -> " /* note" + number++ + " '\n then) */ ";
                case 2 -> "\n\t";
                default -> " ";
              });
    }
    return text + drl.substring(call);
  }

  private static List<String> comments(String text) {
    return COMMENT.matcher(text).results().map(MatchResult::group).toList();
  }

  private static Object unordered(JsonNode node) {
    return node != null && node.isArray() ? new HashSet<>(node.values()) : node;
  }

  private static String text(Random random, int most, String... more) {
    List<String> pieces = new ArrayList<>(PIECES);
    pieces.addAll(List.of(more));
    StringBuilder text = new StringBuilder("a");
    for (int count = random.nextInt(most); count > 0; count--) {
      text.append(pick(random, pieces));
    }
    return text.append('z').toString();
  }

  private static void maybe(Random random, Runnable change) {
    if (random.nextInt(3) == 0) {
      change.run();
    }
  }

  private static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
