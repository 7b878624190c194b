package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Condition;
import org.jobverdict.rules.syntax.Constraint;
import org.jobverdict.rules.syntax.Expression;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.ValueType;
import org.jspecify.annotations.Nullable;

/** One rule read as a form, with the place in its file of everything that the form shows. */
final class Reading {
  static final List<String> REDUCTIONS = List.of("avg", "min", "max", "avgMin", "avgMax");

  /**
   * A pattern of which the form shows something.
   *
   * @param host null where the pattern is one item as a whole
   * @param items for each constraint, or for the whole; null where the form does not show it
   * @param needed whether it must stay even with none of its items left
   */
  record Part(
      Outline.Place place, Item.@Nullable Host host, List<@Nullable Item> items, boolean needed) {}

  private final Rule rule;
  private final Outline outline;
  private final String file;
  private final List<Part> parts = new ArrayList<>();
  private final Set<Object> selected = new HashSet<>();
  private final boolean oneKeywordTest;
  private Form form;
  private @Nullable String variable;

  Reading(Rule rule, Outline outline, String file) {
    this.rule = rule;
    this.outline = outline;
    this.file = file;
    form = Form.annotationsOf(rule);
    // Two such tests must both hold, which one list of alternatives cannot say.
    oneKeywordTest =
        rule.conditions().stream()
                .filter(condition -> condition instanceof Condition.Pattern && !selects(condition))
                .flatMap(Condition::patterns)
                .flatMap(pattern -> pattern.constraints().stream())
                .filter(constraint -> Shapes.keywords(constraint) != null)
                .count()
            == 1;
    int next = 0;
    for (Condition condition : rule.conditions()) {
      if (!read(condition, outline.patterns().get(next))) {
        form = form.plus(Field.OTHER_CONDITIONS, condition.text());
      }
      next += (int) condition.patterns().count();
    }
  }

  Rule rule() {
    return rule;
  }

  Outline outline() {
    return outline;
  }

  /** The whole text of the rule's file. */
  String file() {
    return file;
  }

  List<Part> parts() {
    return parts;
  }

  Form form() {
    return form;
  }

  /** The name of an indicator's value, if the form shows where that comes from. */
  @Nullable String variable() {
    return variable;
  }

  /** Whether it is an override for just these clusters and partitions, and tests nothing else. */
  boolean selectsExactly(Form selection) {
    return form.differences(selection).stream().noneMatch(Field::selection)
        && parts.stream()
            .filter(part -> Item.Host.SELECTOR.equals(part.host()))
            .allMatch(part -> part.items().stream().allMatch(Objects::nonNull));
  }

  /** Why its conditions can be edited only as text; null if it has a form. */
  @Nullable String tooFree() {
    if (rule.ofCluster()) {
      return "It is a cluster rule, and forms describe conditions on a job.";
    }
    if (rule.action() instanceof Action.Indicate indicate && variable == null) {
      return "Its value, "
          + indicate.text()
          + ", is not simply one figure of one metric, as in"
          + " Metric(name == \"cpu\", $value : avg).";
    }
    return form.get(Field.OTHER_CONDITIONS) != null
            && parts.stream().allMatch(part -> Item.Host.SELECTOR.equals(part.host()))
        ? "None of its conditions is a plain comparison with a value, a list of keywords, a tag"
            + " or a range of levels."
        : null;
  }

  private boolean read(Condition condition, Outline.Place place) {
    boolean not =
        condition instanceof Condition.Group group
            && group.connective() == Condition.Connective.NOT;
    Condition inner = not ? ((Condition.Group) condition).parts().get(0) : condition;
    if (!(inner instanceof Condition.Pattern pattern)) {
      return false;
    }
    if (selects(condition)) {
      return readConstraints(pattern, place, Item.Host.SELECTOR);
    }
    if (!place.alone()) {
      return false;
    }
    Item whole = Shapes.whole(pattern, not);
    if (whole != null) {
      parts.add(new Part(place, null, List.of(whole), false));
      form = whole.addTo(form);
      return true;
    }
    String metric = pattern.fact() == ValueType.METRIC ? Shapes.key(pattern) : null;
    return !not
        && (metric != null || pattern.fact() == ValueType.JOB)
        && readConstraints(pattern, place, Item.Host.of(metric));
  }

  private boolean readConstraints(Condition.Pattern pattern, Outline.Place place, Item.Host host) {
    String metric = host.metric();
    int first = metric == null ? 0 : 1;
    List<Constraint> constraints = pattern.constraints();
    List<@Nullable Item> items = new ArrayList<>();
    List<Constraint> others = new ArrayList<>();
    Item.Reduction value = null;
    for (Constraint constraint : constraints) {
      Item item = items.size() < first ? null : item(constraint, host);
      items.add(item);
      if (item == null) {
        others.add(constraint);
      } else if (item instanceof Item.Reduction reduction) {
        value = reduction;
      }
    }
    boolean needed = others.size() > first;
    // Another metric would change what the other constraints of its pattern mean.
    if ((value != null && needed) || (others.size() == items.size() && !host.selector())) {
      return false;
    }
    if (value != null) {
      variable = value.variable();
      items.set(0, new Item.MetricName(value.metric()));
    }
    for (Item item : items) {
      form = item == null ? form : item.addTo(form);
    }
    if (needed) {
      form =
          form.plus(
              Field.OTHER_CONDITIONS,
              new Condition.Pattern(
                      pattern.fact(), pattern.variable(), others, pattern.keys(), pattern.line())
                  .text());
    }
    parts.add(new Part(place, host, items, needed || host.selector()));
    return true;
  }

  private @Nullable Item item(Constraint constraint, Item.Host host) {
    if (host.selector()) {
      Item selection = Shapes.selection(constraint);
      return selection != null && selected.add(selection.subject()) ? selection : null;
    }
    String metric = host.metric();
    Constraint.Binding binding = constraint.binding();
    if (binding != null) {
      String field = Shapes.ownField(binding.value());
      return metric != null
              && field != null
              && REDUCTIONS.contains(field)
              && constraint.test() == null
              && rule.action() instanceof Action.Indicate indicate
              && indicate.value() instanceof Expression.Variable value
              && value.name().equals(binding.variable())
          ? new Item.Reduction(metric, binding.variable(), field)
          : null;
    }
    Item keywords = oneKeywordTest ? Shapes.keywords(constraint) : null;
    return keywords != null ? keywords : Shapes.comparison(constraint, metric, false);
  }

  // A later pattern can be equal to the selector without being it.
  @SuppressWarnings("ReferenceEquality")
  private boolean selects(Condition condition) {
    return rule.overrides() != null && condition == rule.selector();
  }
}
