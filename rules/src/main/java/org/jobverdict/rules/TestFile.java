package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jobverdict.facts.text.Spelling;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLParser;

/** Reads the cases of a {@code *.test.yaml} file. */
final class TestFile {
  private static final int MAX_DEPTH = 16;
  private static final List<String> KEYS = List.of("job", "history", "cases");
  private static final YAMLMapper YAML =
      new YAMLMapper(
          YAMLFactory.builder()
              .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .streamReadConstraints(
                  StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
              .build());

  /**
   * One case, with the keys of the shared job, or for a cluster rule the shared history, filled in.
   */
  record Case(int line, ObjectNode body, ObjectNode job, ObjectNode history) {}

  /** The file as a whole cannot be used. */
  static final class Unreadable extends Exception {
    final int line;

    Unreadable(int line, String message) {
      super(message);
      this.line = line;
    }
  }

  private TestFile() {}

  static List<Case> read(String raw) throws Unreadable {
    String text = raw.startsWith("\uFEFF") ? raw.substring(1) : raw;
    List<Integer> lines = caseLines(text);
    JsonNode root = tree(text);
    JsonNode all = root.path("cases");
    if (!all.isArray() || all.isEmpty()) {
      throw new Unreadable(1, "a test file needs a list under \"cases:\".");
    }
    List<Case> cases = new ArrayList<>();
    for (JsonNode body : all) {
      int line = lines.get(cases.size());
      if (!(body instanceof ObjectNode object)) {
        throw new Unreadable(line, "a case has keys, such as name, job and matches.");
      }
      ObjectNode job = object.objectNode().put("id", "1");
      merge(root.path("job"), job, 1);
      merge(body.path("job"), job, line);
      ObjectNode history = object.objectNode();
      for (JsonNode keys : List.of(root.path("history"), body.path("history"))) {
        if (!keys.isMissingNode() && !keys.isObject()) {
          throw new Unreadable(line, "\"history\" has keys, such as outages and endings.");
        }
        merge(keys, history, line);
      }
      cases.add(new Case(line, object, job, history));
    }
    return cases;
  }

  /** Only here are scalars converted, and some that YAML allows, such as .nan, cannot be. */
  private static JsonNode tree(String text) throws Unreadable {
    try {
      return YAML.readTree(text);
    } catch (JacksonException e) {
      throw notYaml(e);
    }
  }

  private static void merge(JsonNode keys, ObjectNode job, int line) throws Unreadable {
    if (!keys.isMissingNode() && !keys.isObject()) {
      throw new Unreadable(line, "\"job\" has keys, as in {cores: 8, metrics: {cpu: 3}}.");
    }
    for (Map.Entry<String, JsonNode> key : keys.properties()) {
      if (key.getValue().isNull()) {
        job.remove(key.getKey());
      } else {
        job.set(key.getKey(), key.getValue());
      }
    }
  }

  /** A tree has no lines, so this pass over the tokens finds them, and any fault of form. */
  private static List<Integer> caseLines(String text) throws Unreadable {
    List<Integer> lines = new ArrayList<>();
    try (JsonParser parser = YAML.createParser(text)) {
      int depth = 0;
      String key = "";
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        int line = parser.currentTokenLocation().getLineNr();
        if (((YAMLParser) parser).isCurrentAlias()) {
          throw new Unreadable(line, "aliases are not read. Put shared keys under \"job:\".");
        }
        if (depth == 0 && (token != JsonToken.START_OBJECT || !key.isEmpty())) {
          throw new Unreadable(line, "a test file is one document, with \"job:\" and \"cases:\".");
        }
        if (depth == 1 && token == JsonToken.PROPERTY_NAME) {
          key = parser.currentName();
          checkKey(key, line);
        } else if (depth == 2 && key.equals("cases") && !token.isStructEnd()) {
          lines.add(line);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      }
    } catch (JacksonException e) {
      throw notYaml(e);
    }
    return lines;
  }

  private static void checkKey(String key, int line) throws Unreadable {
    if (!KEYS.contains(key)) {
      throw new Unreadable(line, "unknown key \"" + key + "\"." + Spelling.suggestion(key, KEYS));
    }
  }

  /** The parser's message quotes the source on indented lines, between those that say what. */
  private static Unreadable notYaml(JacksonException e) {
    List<String> causes =
        Objects.toString(e.getOriginalMessage(), "")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith(" "))
            .toList();
    int line = e.getLocation() == null ? 0 : Math.max(0, e.getLocation().getLineNr());
    if (e.getCause()
        instanceof org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException marked) {
      line = marked.getProblemMark().map(mark -> mark.getLine() + 1).orElse(line);
    }
    return new Unreadable(line, "this is not valid YAML: " + String.join(", ", causes) + ".");
  }
}
