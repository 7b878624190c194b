package org.jobverdict.rules.forms;

import java.util.Arrays;
import java.util.List;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.RuleKind;

/** Everything that a form holds. Annotations come first, in the order in which they are written. */
enum Field {
  TITLE("title"),
  DESCRIPTION("description"),
  ICON("icon"),
  BOUND("bound"),
  LOW("low"),
  HIGH("high"),
  PRIORITY("priority"),
  KIND("kind"),
  CATEGORY("category"),
  DISABLED("disabled"),
  ADVICE("advice"),
  CLUSTERS("clusters"),
  PARTITIONS("partitions"),
  METRIC("metric"),
  REDUCTION("reduction"),
  CONDITIONS("conditions"),
  KEYWORDS("keywords"),
  WHOLE_WORDS("wholeWords"),
  INDICATORS("indicators"),
  REQUIRED_TAGS("requiredTags"),
  FORBIDDEN_TAGS("forbiddenTags"),
  OTHER_CONDITIONS("otherConditions");

  /** Its name in JSON, which is also that of its annotation. */
  final String key;

  Field(String key) {
    this.key = key;
  }

  static List<Field> of(Rule rule) {
    return Arrays.stream(values()).filter(field -> field.appliesTo(rule.kind())).toList();
  }

  boolean annotation() {
    return compareTo(ADVICE) <= 0;
  }

  /** Whether it holds a person's own words. */
  boolean prose() {
    return this == TITLE || this == DESCRIPTION || this == ICON || this == ADVICE;
  }

  boolean selection() {
    return this == CLUSTERS || this == PARTITIONS;
  }

  /** Whether every rule shows it, even one that is too free for a form. */
  boolean common() {
    return this == DISABLED || selection() || (prose() && this != ADVICE);
  }

  private boolean appliesTo(RuleKind kind) {
    return switch (this) {
      case BOUND, LOW, HIGH, METRIC, REDUCTION -> kind == RuleKind.INDICATOR;
      case KIND, CATEGORY -> kind == RuleKind.CONCLUSION;
      case PRIORITY, ADVICE -> kind == RuleKind.CONCLUSION || kind == RuleKind.EXCUSE;
      default -> true;
    };
  }
}
