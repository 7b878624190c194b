package org.jobverdict.rules.forms;

import static org.jobverdict.facts.text.BadRecordException.quote;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jobverdict.rules.RuleFiles;
import org.jobverdict.rules.RuleSet;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.syntax.Rule;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The rules of one version as JSON, and edits of that JSON. An edit answers the changed files, or
 * throws {@link InvalidFormException}; it parses the whole set, so keep it off an event loop. An
 * instance is for one thread.
 */
public final class RuleForms {
  private final RuleFiles files;
  private final Map<String, Rule> rules = new TreeMap<>();
  private final Map<String, List<Outline>> outlines = new HashMap<>();

  RuleForms(RuleFiles files, List<Rule> rules) {
    this.files = files;
    rules.forEach(rule -> this.rules.put(rule.name(), rule));
  }

  /** The rule set is the one compiled from the files. */
  public static RuleForms of(RuleFiles files, RuleSet ruleSet) {
    return new RuleForms(files, ruleSet.rules());
  }

  /** In order. The methods that take a name need one of these, but for {@link #put}. */
  public Set<String> names() {
    return Collections.unmodifiableSet(rules.keySet());
  }

  public ObjectNode get(String name) {
    return FormOutput.of(read(name));
  }

  /** Creates a rule, or replaces its form: a field that is left out goes back to its default. */
  public RuleFiles put(String name, JsonNode body) {
    Request request = new Request(body);
    if (rules.containsKey(name)) {
      return edit(name, request, true, false);
    }
    String overrides = request.fixed("overrides");
    if (overrides != null) {
      return createOverride(name, overrides, request);
    }
    NewRules.checkName(name);
    String kind = request.fixed("kind");
    return adding(request, NewRules.folder(kind), name, NewRules.plain(name, kind))
        .edit(name, request, true, true);
  }

  /** Changes only the fields that are given. */
  public RuleFiles patch(String name, JsonNode body) {
    return edit(name, new Request(body), false, false);
  }

  /** The rule's text as {@link #patch} would leave it, or {@link #put} if there is no such rule. */
  public String preview(String name, JsonNode body) {
    RuleFiles edited = rules.containsKey(name) ? patch(name, body) : put(name, body);
    for (Map.Entry<String, String> file : edited.files().entrySet()) {
      if (!file.getValue().equals(textOf(file.getKey()))) {
        for (Outline outline : Outline.of(file.getValue())) {
          if (outline.name().equals(name)) {
            return outline.whole().in(file.getValue());
          }
        }
      }
    }
    Reading unchanged = read(name);
    return unchanged.outline().whole().in(unchanged.file());
  }

  /**
   * Patches the rule's override for exactly these clusters and partitions, made first if need be.
   */
  public RuleFiles override(String id, JsonNode body) {
    Request request = new Request(body);
    Form selection = request.selection();
    checkSelection(selection);
    for (Rule rule : rules.values()) {
      if (id.equals(rule.overrides()) && read(rule.name()).selectsExactly(selection)) {
        return edit(rule.name(), request, false, false);
      }
    }
    String name = request.fixed("name");
    if (name != null && rules.containsKey(name)) {
      throw new InvalidFormException("name", quote(name) + " is taken by another rule.");
    }
    return createOverride(
        name != null ? name : NewRules.overrideName(id, selection, names()), id, request);
  }

  /** Removes a rule with its tests, and its file too if that holds no other rule. */
  public RuleFiles delete(String name) {
    for (Rule rule : rules.values()) {
      if (name.equals(rule.overrides())) {
        throw new InvalidFormException(
            "name", quote(rule.name()) + " overrides this rule. Delete that first.");
      }
    }
    Reading reading = read(name);
    String file = reading.rule().file();
    Map<String, String> texts = new TreeMap<>(files.files());
    texts.keySet().removeIf(path -> ("/" + path).endsWith("/" + name + ".test.yaml"));
    if (outlinesOf(file).size() == 1) {
      texts.remove(file);
    } else {
      Splices splices = new Splices(reading.file(), List.of());
      splices.remove(reading.outline().whole());
      texts.put(file, splices.apply());
    }
    return RuleFiles.of(texts);
  }

  Reading read(String name) {
    Rule rule = Objects.requireNonNull(rules.get(name), name);
    Outline outline =
        outlinesOf(rule.file()).stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow();
    return new Reading(rule, outline, textOf(rule.file()));
  }

  private RuleFiles edit(String name, Request request, boolean whole, boolean fresh) {
    Reading reading = read(name);
    String overrides = reading.rule().overrides();
    Form defaults = Form.defaults(name, overrides == null ? null : rules.get(overrides));
    Form wanted = request.wanted(reading, defaults, whole);
    List<Field> changed = reading.form().differences(wanted);
    for (Field field : List.of(Field.METRIC, Field.BOUND)) {
      if (wanted.get(field) == null && changed.contains(field)) {
        throw new InvalidFormException(field.key, "an indicator needs one.");
      }
    }
    if (changed.stream().anyMatch(Field::selection)) {
      checkSelection(wanted);
    }
    if ((fresh || !reading.rule().conditions().isEmpty())
        && overrides == null
        && wanted.get(Field.OTHER_CONDITIONS) == null
        && Item.of(wanted, reading.variable()).isEmpty()) {
      throw new InvalidFormException(
          Field.CONDITIONS.key,
          "the rule would match every job. Give a condition, a keyword, an indicator or a tag.");
    }
    return new Edit(files, reading, defaults).to(wanted);
  }

  private RuleFiles createOverride(String name, String id, Request request) {
    NewRules.checkName(name);
    Rule overridden = rules.get(id);
    if (overridden == null || overridden.overrides() != null) {
      throw new InvalidFormException(
          "overrides",
          overridden == null
              ? "there is no rule " + quote(id) + "."
              : quote(id) + " is itself an override. Name the rule that it overrides.");
    }
    if (overridden.ofCluster()) {
      throw new InvalidFormException(
          "overrides",
          "a cluster rule has no overrides. Test the name of its Cluster or Partition instead.");
    }
    Form selection = request.selection();
    checkSelection(selection);
    String folder = overridden.file().substring(0, overridden.file().lastIndexOf('/') + 1);
    return adding(request, folder, name, NewRules.override(name, read(id), selection))
        .edit(name, request, false, true);
  }

  private RuleForms adding(Request request, String folder, String name, String drl) {
    String given = request.fixed("file");
    String file = given != null ? given : folder + name + ".drl";
    try {
      RuleFiles.checkName(file);
    } catch (IllegalArgumentException e) {
      throw new InvalidFormException(
          given != null ? "file" : "name", String.valueOf(e.getMessage()));
    }
    if (!file.endsWith(".drl")) {
      throw new InvalidFormException("file", "the name of a rule file ends in .drl.");
    }
    String before = textOf(file);
    String lineEnd = Splices.lineEndOf(before);
    String gap = before.isEmpty() ? "" : lineEnd.repeat(before.endsWith(lineEnd) ? 1 : 2);
    Map<String, String> texts = new TreeMap<>(files.files());
    texts.put(file, before + gap + drl.replace("\n", lineEnd));
    Parsed parsed = Parsed.of(RuleFiles.of(texts));
    String error = parsed.error();
    if (error != null) {
      throw new InvalidFormException("name", error);
    }
    return parsed.forms();
  }

  private static void checkSelection(Form form) {
    if (form.get(Field.CLUSTERS) == null && form.get(Field.PARTITIONS) == null) {
      throw new InvalidFormException(
          Field.PARTITIONS.key, "an override needs clusters, partitions or both.");
    }
  }

  private List<Outline> outlinesOf(String file) {
    return outlines.computeIfAbsent(file, path -> Outline.of(textOf(path)));
  }

  private String textOf(String file) {
    return files.files().getOrDefault(file, "");
  }
}
