package org.jobverdict.rules.forms;

import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jspecify.annotations.Nullable;

/**
 * The values of a rule's fields. Lists are held as sets, since their order means nothing to a rule.
 */
final class Form {
  private final Map<Field, Object> values = new EnumMap<>(Field.class);

  /** The annotations, with inherited ones and defaults filled in. */
  static Form annotationsOf(Rule rule) {
    Form form =
        new Form()
            .with(Field.TITLE, rule.title())
            .with(Field.DESCRIPTION, rule.description())
            .with(Field.ICON, rule.icon())
            .with(Field.DISABLED, rule.disabled());
    if (rule.action() instanceof Action.Indicate indicate) {
      return form.with(Field.BOUND, indicate.upper() ? "upper" : "lower")
          .with(Field.LOW, Literals.unsigned(indicate.low()))
          .with(
              Field.HIGH,
              Double.isNaN(indicate.high()) ? null : Literals.unsigned(indicate.high()));
    } else if (rule.action() instanceof Action.Conclude conclude) {
      return form.with(Field.PRIORITY, (double) conclude.priority())
          .with(Field.KIND, conclude.problem() ? "problem" : "advice")
          .with(Field.CATEGORY, conclude.category())
          .with(Field.ADVICE, conclude.advice());
    } else if (rule.action() instanceof Action.Excuse excuse) {
      return form.with(Field.PRIORITY, (double) excuse.priority())
          .with(Field.ADVICE, excuse.advice());
    }
    return form;
  }

  /** What a rule has where it says nothing: the language's defaults, or those of the overridden. */
  static Form defaults(String name, @Nullable Rule overridden) {
    Form form =
        overridden != null
            ? annotationsOf(overridden)
            : new Form()
                .with(Field.TITLE, name)
                .with(Field.DESCRIPTION, "")
                .with(Field.ICON, "")
                .with(Field.LOW, 0.0)
                .with(Field.PRIORITY, 100.0)
                .with(Field.KIND, "problem")
                .with(Field.ADVICE, "");
    return form.with(Field.DISABLED, false)
        .with(Field.CATEGORY, Objects.requireNonNullElse(form.get(Field.CATEGORY), "other"))
        .with(Field.REDUCTION, "avg");
  }

  /** Null for no value, and for an empty list. */
  @Nullable Object get(Field field) {
    return values.get(field);
  }

  <T> Set<T> all(Field field, Class<T> type) {
    Set<T> all = new LinkedHashSet<>();
    if (values.get(field) instanceof Collection<?> items) {
      items.forEach(item -> all.add(type.cast(item)));
    }
    return all;
  }

  Form with(Field field, @Nullable Object value) {
    Form copy = new Form();
    copy.values.putAll(values);
    if (value == null || (value instanceof Collection<?> items && items.isEmpty())) {
      copy.values.remove(field);
    } else {
      copy.values.put(
          field, value instanceof Collection<?> items ? new LinkedHashSet<>(items) : value);
    }
    return copy;
  }

  /** With one more item in a list. */
  Form plus(Field field, Object item) {
    Set<Object> items = all(field, Object.class);
    items.add(item);
    return with(field, items);
  }

  List<Field> differences(Form other) {
    return Arrays.stream(Field.values())
        .filter(field -> !Objects.equals(get(field), other.get(field)))
        .toList();
  }
}
