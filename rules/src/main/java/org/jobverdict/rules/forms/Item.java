package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A piece of a rule's conditions that a form shows: one constraint, or one whole pattern. */
sealed interface Item {

  /** A constraint if it has a host, else a whole pattern. */
  String drl();

  /** The pattern in which it can stand as a constraint. */
  default @Nullable Host host() {
    return null;
  }

  /** Equal for an item and its edited self, so that the one takes the place of the other. */
  default Object subject() {
    return getClass();
  }

  Form addTo(Form form);

  /**
   * What a form asks for, in the order in which a new rule has it.
   *
   * @param variable the name of an indicator's value; null where the form does not show that
   */
  static Set<Item> of(Form form, @Nullable String variable) {
    Set<Item> items = new LinkedHashSet<>();
    for (Field field : List.of(Field.CLUSTERS, Field.PARTITIONS)) {
      if (form.get(field) != null) {
        items.add(new Selection(field, form.all(field, String.class)));
      }
    }
    if (variable != null && form.get(Field.METRIC) instanceof String metric) {
      items.add(new MetricName(metric));
      items.add(new Reduction(metric, variable, String.valueOf(form.get(Field.REDUCTION))));
    }
    items.addAll(form.all(Field.CONDITIONS, Comparison.class));
    if (form.get(Field.KEYWORDS) != null || form.get(Field.WHOLE_WORDS) != null) {
      items.add(
          new Keywords(
              form.all(Field.KEYWORDS, String.class), form.all(Field.WHOLE_WORDS, String.class)));
    }
    form.all(Field.REQUIRED_TAGS, String.class).forEach(id -> items.add(new Tagged(id, false)));
    items.addAll(form.all(Field.INDICATORS, Levels.class));
    form.all(Field.FORBIDDEN_TAGS, String.class).forEach(id -> items.add(new Tagged(id, true)));
    return items;
  }

  /** A metric's pattern, a plain {@code Job}, or the {@code Job} that selects for an override. */
  record Host(@Nullable String metric, boolean selector) {
    static final Host JOB = new Host(null, false);
    static final Host SELECTOR = new Host(null, true);

    static Host of(@Nullable String metric) {
      return new Host(metric, false);
    }

    String pattern(List<String> constraints) {
      String start =
          metric == null
              ? "Job("
              : "Metric(name == " + Literals.value(Field.CONDITIONS, metric) + ", ";
      return start + String.join(", ", constraints) + ")";
    }
  }

  /**
   * Compares a field of the job or of a metric, or an attribute, with a value.
   *
   * @param field the attribute's key, if it is one
   * @param not whether the rule asks that this does not hold, as it does not for an unknown value
   */
  record Comparison(
      @Nullable String metric,
      boolean attribute,
      String field,
      String operator,
      Object value,
      boolean not)
      implements Item {

    @Override
    public String drl() {
      String left =
          attribute ? "attribute(" + Literals.value(Field.CONDITIONS, field) + ")" : field;
      String test =
          value instanceof Boolean holds
              ? (holds ? "" : "!") + left
              : left + " " + operator + " " + Literals.value(Field.CONDITIONS, value);
      return not ? "not " + Host.of(metric).pattern(List.of(test)) : test;
    }

    @Override
    public @Nullable Host host() {
      return not ? null : Host.of(metric);
    }

    @Override
    public Object subject() {
      return Arrays.asList(metric, attribute, field, not);
    }

    @Override
    public Form addTo(Form form) {
      return form.plus(Field.CONDITIONS, this);
    }
  }

  /** An indicator that is present, with a level in a range whose ends are included. */
  record Levels(String id, @Nullable Double min, @Nullable Double max, boolean not)
      implements Item {
    @Override
    public String drl() {
      return (not ? "not " : "")
          + "Indicator(id == "
          + Literals.value(Field.INDICATORS, id)
          + (min == null ? "" : ", level >= " + Literals.value(Field.INDICATORS, min))
          + (max == null ? "" : ", level <= " + Literals.value(Field.INDICATORS, max))
          + ")";
    }

    @Override
    public Object subject() {
      return List.of(Field.INDICATORS, id);
    }

    @Override
    public Form addTo(Form form) {
      return form.plus(Field.INDICATORS, this);
    }
  }

  /** A tag that is required, or forbidden. */
  record Tagged(String id, boolean not) implements Item {
    @Override
    public String drl() {
      return (not ? "not " : "") + "Tag(id == " + Literals.value(field(), id) + ")";
    }

    @Override
    public Object subject() {
      return List.of(Field.REQUIRED_TAGS, id);
    }

    @Override
    public Form addTo(Form form) {
      return form.plus(field(), id);
    }

    private Field field() {
      return not ? Field.FORBIDDEN_TAGS : Field.REQUIRED_TAGS;
    }
  }

  /** The job mentions any of these. */
  record Keywords(Set<String> anywhere, Set<String> whole) implements Item {
    @Override
    public String drl() {
      List<String> calls = new ArrayList<>();
      if (!anywhere.isEmpty()) {
        calls.add("mentions" + Literals.value(Field.KEYWORDS, anywhere));
      }
      if (!whole.isEmpty()) {
        calls.add("mentionsWord" + Literals.value(Field.WHOLE_WORDS, whole));
      }
      return String.join(" || ", calls);
    }

    @Override
    public Host host() {
      return Host.JOB;
    }

    @Override
    public Form addTo(Form form) {
      return form.with(Field.KEYWORDS, anywhere).with(Field.WHOLE_WORDS, whole);
    }
  }

  /** The clusters, or the partitions, for which an override stands in. */
  record Selection(Field field, Set<String> names) implements Item {
    @Override
    public String drl() {
      return (field == Field.CLUSTERS ? "cluster" : "partition")
          + (names.size() == 1
              ? " == " + Literals.value(field, names.iterator().next())
              : " in " + Literals.value(field, names));
    }

    @Override
    public Host host() {
      return Host.SELECTOR;
    }

    @Override
    public Object subject() {
      return field;
    }

    @Override
    public Form addTo(Form form) {
      return form.with(field, names);
    }
  }

  /** The metric from which an indicator takes its value. */
  record MetricName(String metric) implements Item {
    @Override
    public String drl() {
      return "name == " + Literals.value(Field.METRIC, metric);
    }

    @Override
    public Host host() {
      return Host.of(metric);
    }

    @Override
    public Form addTo(Form form) {
      return form.with(Field.METRIC, metric);
    }
  }

  /** The field of that metric which is the value. */
  record Reduction(String metric, String variable, String field) implements Item {
    @Override
    public String drl() {
      return variable + " : " + field;
    }

    @Override
    public Host host() {
      return Host.of(metric);
    }

    @Override
    public Form addTo(Form form) {
      return form.with(Field.REDUCTION, field);
    }
  }
}
