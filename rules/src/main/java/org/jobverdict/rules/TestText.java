package org.jobverdict.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.CollectionNode;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Splices a test file's text, since writing its tree out again would lose comments and layout. Each
 * result is read back, and refused unless it says just what was meant.
 */
final class TestText {
  private static final String MARK = "\uFEFF";
  private static final Pattern COMMENT = Pattern.compile("#[^\r\n]*");
  private static final Pattern COMMA = Pattern.compile("\\s*+,[ ]*+");
  private static final Pattern LINE_END = Pattern.compile("[ \t]*+(\r?\n|\\z)");
  private static final Pattern REST_OF_CASES =
      Pattern.compile("[^\n]*+\n?(?:[ \t]++#[^\n]*+\n?)*+");

  /** New values for some keys of the case at an index. */
  record Change(int index, Map<String, @Nullable Object> values) {}

  private record Splice(int from, int to, String text) {}

  private final String mark;
  private final String text;
  private final String newline;
  private final int[] offsets;
  private final List<ObjectNode> bodies;
  private final MappingNode root;
  private final SequenceNode cases;

  TestText(String raw) throws TestFile.Unreadable {
    mark = raw.startsWith(MARK) ? MARK : "";
    text = raw.substring(mark.length());
    newline = text.contains("\r\n") ? "\r\n" : "\n";
    bodies = new ArrayList<>(TestFile.read(text).stream().map(TestFile.Case::body).toList());
    // The parser counts code points.
    offsets = new int[text.codePointCount(0, text.length()) + 1];
    for (int i = 1; i < offsets.length; i++) {
      offsets[i] = text.offsetByCodePoints(offsets[i - 1], 1);
    }
    try {
      root =
          (MappingNode)
              new Compose(LoadSettings.builder().build()).composeString(text).orElseThrow();
    } catch (YamlEngineException e) {
      throw byHand();
    }
    cases = (SequenceNode) values("cases").findAny().orElseThrow();
  }

  /** A file with one case. */
  static String of(Map<String, @Nullable Object> body) {
    return "cases:\n  - " + String.join("\n    ", entries(body)) + "\n";
  }

  /** The keys of the job at the top of the file. */
  List<String> sharedKeys() {
    return values("job")
        .flatMap(job -> ((MappingNode) job).getValue().stream())
        .map(TestText::key)
        .toList();
  }

  /** The text with one more case. */
  String with(Map<String, @Nullable Object> body) throws TestFile.Unreadable {
    bodies.add(JsonMapper.shared().valueToTree(body));
    Node last = cases.getValue().get(cases.getValue().size() - 1);
    if (flow(cases)) {
      return spliced(List.of(new Splice(end(last), end(last), ", " + yaml(body))));
    }
    Matcher rest = REST_OF_CASES.matcher(text).region(end(last), text.length());
    int at = rest.lookingAt() ? rest.end() : text.length();
    String indent = indent(cases);
    String added =
        (text.charAt(at - 1) == '\n' ? "" : newline)
            + indent
            + "- "
            + String.join(newline + indent + "  ", entries(body))
            + newline;
    return spliced(List.of(new Splice(at, at, added)));
  }

  /** The text with other values. Each change names at least one key that its case has. */
  String with(List<Change> changes) throws TestFile.Unreadable {
    List<Splice> splices = new ArrayList<>();
    for (Change change : changes) {
      ObjectNode body = bodies.get(change.index());
      Map<String, @Nullable Object> added = new LinkedHashMap<>(change.values());
      added.keySet().removeIf(body::has);
      MappingNode node = (MappingNode) cases.getValue().get(change.index());
      for (NodeTuple entry : node.getValue()) {
        if (change.values().containsKey(key(entry))) {
          added.put(key(entry), change.values().get(key(entry)));
          added.values().removeIf(Corrections.REMOVE::equals);
          splices.add(replace(entry, entries(added), flow(node)));
          added.clear();
        }
      }
      change
          .values()
          .forEach(
              (key, value) -> {
                if (Corrections.REMOVE.equals(value)) {
                  body.remove(key);
                } else {
                  body.set(key, JsonMapper.shared().valueToTree(value));
                }
              });
    }
    return spliced(splices);
  }

  private Splice replace(NodeTuple entry, List<String> entries, boolean flow) {
    int from = start(entry.getKeyNode());
    int to = end(entry.getValueNode());
    String nextLine = newline + indent(entry.getKeyNode());
    StringBuilder replacement = new StringBuilder();
    comments(entry, from, to).forEach(comment -> replacement.append(comment).append(nextLine));
    replacement.append(String.join(flow ? ", " : nextLine, entries));
    Matcher after = (flow ? COMMA : LINE_END).matcher(text).region(to, text.length());
    if (entries.isEmpty() && after.lookingAt()) {
      int lineStart = text.lastIndexOf('\n', from) + 1;
      if (flow) {
        to = after.end();
      } else if (!replacement.isEmpty()) {
        replacement.setLength(replacement.length() - nextLine.length());
      } else if (text.substring(lineStart, from).isBlank()) {
        return new Splice(lineStart, after.end(), "");
      }
    }
    return new Splice(from, to, replacement.toString());
  }

  /** Those inside a value that is replaced, which move above its key. */
  private List<String> comments(NodeTuple entry, int from, int to) {
    char[] bare = text.substring(from, to).toCharArray();
    Node value = entry.getValueNode();
    for (Node part : value instanceof SequenceNode list ? list.getValue() : List.of(value)) {
      boolean block =
          part instanceof ScalarNode scalar
              && (scalar.getScalarStyle() == ScalarStyle.LITERAL
                  || scalar.getScalarStyle() == ScalarStyle.FOLDED);
      int end = end(part);
      int start = block ? text.indexOf('\n', start(part)) : start(part);
      if (start >= from && start < end) {
        Arrays.fill(bare, start - from, end - from, '\n');
      }
    }
    return COMMENT.matcher(new String(bare)).results().map(found -> found.group()).toList();
  }

  private String spliced(List<Splice> splices) throws TestFile.Unreadable {
    StringBuilder result = new StringBuilder(text);
    splices.stream()
        .sorted(Comparator.comparingInt(Splice::from).reversed())
        .forEach(splice -> result.replace(splice.from, splice.to, splice.text));
    List<TestFile.Case> read;
    try {
      read = TestFile.read(result.toString());
    } catch (TestFile.Unreadable e) {
      throw byHand();
    }
    boolean meant = read.size() == bodies.size();
    for (int i = 0; meant && i < read.size(); i++) {
      // As text, since a number may be read back as another type.
      meant =
          bodies
              .get(i)
              .equals(
                  (a, b) -> a.isValueNode() && a.toString().equals(b.toString()) ? 0 : 1,
                  read.get(i).body());
    }
    if (!meant) {
      throw byHand();
    }
    return mark + result;
  }

  private Stream<Node> values(String key) {
    return root.getValue().stream()
        .filter(entry -> key(entry).equals(key))
        .map(NodeTuple::getValueNode);
  }

  private int start(Node node) {
    return offsets[node.getStartMark().orElseThrow().getIndex()];
  }

  /** The parser ends a block only at whatever comes next, past comments and blank lines. */
  private int end(Node node) {
    if (node instanceof SequenceNode list && !flow(list)) {
      return end(list.getValue().get(list.getValue().size() - 1));
    }
    if (node instanceof MappingNode map && !flow(map)) {
      return end(map.getValue().get(map.getValue().size() - 1).getValueNode());
    }
    int end = offsets[node.getEndMark().orElseThrow().getIndex()];
    while (end > start(node) && " \t\r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return end;
  }

  private static String indent(Node node) {
    return " ".repeat(node.getStartMark().orElseThrow().getColumn());
  }

  private static boolean flow(CollectionNode<?> node) {
    return node.getFlowStyle() == FlowStyle.FLOW;
  }

  private static String key(NodeTuple entry) {
    return entry.getKeyNode() instanceof ScalarNode key ? key.getValue() : "";
  }

  private static List<String> entries(Map<String, @Nullable Object> values) {
    List<String> entries = new ArrayList<>();
    values.forEach((key, value) -> entries.add(key + ": " + yaml(value)));
    return entries;
  }

  /** On one line. It is written inside a list, so that it suits both block and flow style. */
  private static String yaml(@Nullable Object value) {
    DumpSettings settings =
        DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.FLOW)
            .setWidth(Integer.MAX_VALUE)
            .setSplitLines(false)
            .setDereferenceAliases(true)
            .build();
    String list = new Dump(settings).dumpToString(Arrays.asList(value)).strip();
    return list.substring(1, list.length() - 1);
  }

  private static TestFile.Unreadable byHand() {
    return new TestFile.Unreadable(0, "its layout cannot be kept, so edit this file by hand.");
  }
}
