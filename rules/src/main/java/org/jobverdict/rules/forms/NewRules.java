package org.jobverdict.rules.forms;

import static org.jobverdict.facts.text.BadRecordException.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleBook;
import org.jobverdict.rules.syntax.RuleKind;
import org.jspecify.annotations.Nullable;

/** The least text of a new rule, which is then edited like any other. */
final class NewRules {

  private static final int LONGEST_STEM = 74;

  private NewRules() {}

  static void checkName(String name) {
    if (!Rule.soundName(name)) {
      throw new InvalidFormException("name", Rule.NAME_COMPLAINT);
    }
    if (name.equals(RuleBook.SETTINGS)) {
      throw new InvalidFormException(
          "name", quote(name) + " is kept for the settings, which are edited as text.");
    }
  }

  /** A name such as low-cpu-in-gpu that is not taken. */
  static String overrideName(String id, Form selection, Set<String> taken) {
    List<String> words = new ArrayList<>(List.of(id, "in"));
    words.addAll(selection.all(Field.CLUSTERS, String.class));
    words.addAll(selection.all(Field.PARTITIONS, String.class));
    String stem = String.join("-", words).replaceAll("[^\\w-]+", "-");
    stem = stem.substring(0, Math.min(stem.length(), LONGEST_STEM));
    String name = stem;
    for (int number = 2; taken.contains(name); number++) {
      name = stem + "-" + number;
    }
    return name;
  }

  /** The folders are those of the built-in rules. */
  static String folder(@Nullable String kind) {
    return switch (String.valueOf(kind)) {
      case "indicator" -> "indicators/";
      case "tag" -> "tags/";
      case "excuse" -> "excuses/";
      default -> "conclusions/";
    };
  }

  static String plain(String name, @Nullable String kind) {
    if (kind == null) {
      throw new InvalidFormException(
          "kind", "a new rule needs one: indicator, tag, conclusion or excuse.");
    }
    if (kind.equals(RuleKind.SUGGESTION.word())) {
      throw new InvalidFormException("kind", "a cluster rule has no form. Write it as text.");
    }
    String head = "rule \"" + name + "\"\n";
    if (kind.equals("indicator")) {
      return head
          + """
              @bound("upper")
          when
              Metric(name == "cpu", $value : avg)
          then
              verdict.indicate($value);
          end
          """;
    }
    String call = kind.equals("conclusion") ? "conclude" : kind;
    return head + "when\nthen\n" + Splices.INDENT + "verdict." + call + "();\nend\n";
  }

  /**
   * An override inherits neither conditions nor being switched off, so those are copied: a new
   * threshold must not wake a rule.
   */
  static String override(String name, Reading overridden, Form selection) {
    Outline outline = overridden.outline();
    int body = Math.min(outline.when() + "when".length(), outline.then());
    String copied =
        overridden.file().substring(body, outline.whole().end()).replaceAll("\r\n?", "\n");
    return "rule \""
        + name
        + "\"\n"
        + (Splices.INDENT + "@overrides(\"" + overridden.rule().name() + "\")")
        + (overridden.rule().disabled() ? " @disabled(true)" : "")
        + "\nwhen\n"
        + Splices.INDENT
        + Item.Host.SELECTOR.pattern(Item.of(selection, null).stream().map(Item::drl).toList())
        + (copied.startsWith("\n") ? "" : "\n" + Splices.INDENT)
        + copied.replaceFirst("^[ \t]+", "")
        + "\n";
  }
}
