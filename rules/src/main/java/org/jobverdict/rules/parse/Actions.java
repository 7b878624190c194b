package org.jobverdict.rules.parse;

import java.time.Duration;
import java.util.Objects;
import org.jobverdict.rules.syntax.Action;

/** Joins a rule's call with the annotations that belong to it, and fills in defaults. */
final class Actions {
  private static final double DEFAULT_PRIORITY = 100;

  private Actions() {}

  static Action of(Draft draft, Draft.Call call, Annotations annotations, Faults warnings) {
    int priority = (int) annotations.number("priority", DEFAULT_PRIORITY);
    return switch (call.kind()) {
      case TAG -> new Action.Tag();
      case EXCUSE -> new Action.Excuse(priority, annotations.text("advice", ""));
      case SUGGESTION -> suggest(draft, annotations, priority);
      case INDICATOR -> indicate(draft, call, annotations);
      case CONCLUSION -> {
        boolean problem = annotations.text("kind", "problem").equals("problem");
        if (!problem && annotations.given("category")) {
          new Report(warnings, draft.report().file())
              .forRule(draft.name())
              .add(annotations.line("category", 0), "@category has no effect on advice.");
        }
        String category = problem ? annotations.text("category", "other") : null;
        yield new Action.Conclude(problem, priority, category, annotations.text("advice", ""));
      }
    };
  }

  private static Action suggest(Draft draft, Annotations annotations, int priority) {
    Duration window = annotations.window();
    String reason = annotations.text("reason", "general-emergency");
    if (window == null) {
      draft
          .report()
          .add(
              draft.line(),
              "a cluster rule needs the time over which to count, as in @window(\"PT10M\").");
    }
    if (reason.isEmpty()) {
      draft.report().add(annotations.line("reason", draft.line()), "@reason is empty.");
    }
    return new Action.Suggest(
        Objects.requireNonNullElse(window, Duration.ZERO),
        reason,
        annotations.text("severity", "warning"),
        priority);
  }

  private static Action indicate(Draft draft, Draft.Call call, Annotations annotations) {
    String bound = annotations.text("bound", "");
    double low = annotations.number("low", 0);
    double high = annotations.number("high", Double.NaN);
    Report report = draft.report();
    if (bound.isEmpty()) {
      report.add(
          draft.line(),
          "an indicator needs @bound(\"lower\"), if low values raise it, or @bound(\"upper\").");
    } else if (bound.equals("lower") && Double.isNaN(high)) {
      report.add(draft.line(), "a lower-bound indicator needs @high, under which it is present.");
    } else if (low >= high) {
      report.add(
          annotations.line("high", annotations.line("low", draft.line())),
          "@high must be greater than @low.");
    }
    return new Action.Indicate(
        Objects.requireNonNull(call.value()), call.text(), bound.equals("upper"), low, high);
  }
}
