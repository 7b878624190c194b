package org.jobverdict.rules.syntax;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One condition of a rule's {@code when} part. */
public sealed interface Condition {

  /** As written, on one line and with uniform spacing between its constraints. */
  String text();

  int line();

  /** Every pattern in it, in the order written. */
  Stream<Pattern> patterns();

  /**
   * Looks for one fact.
   *
   * @param variable the name given to the fact, if any
   * @param keys the ids, or metric names, to which its constraints confine it; empty for a {@code
   *     Job} or a {@code Dispute}, and for a {@code Metric} of any name
   */
  record Pattern(
      ValueType fact,
      @Nullable String variable,
      List<Constraint> constraints,
      List<String> keys,
      int line)
      implements Condition {

    public Pattern {
      constraints = List.copyOf(constraints);
      keys = List.copyOf(keys);
    }

    @Override
    public String text() {
      String start = (variable == null ? "" : variable + " : ") + fact.label() + "(";
      return constraints.stream()
          .map(Constraint::text)
          .collect(Collectors.joining(", ", start, ")"));
    }

    @Override
    public Stream<Pattern> patterns() {
      return Stream.of(this);
    }
  }

  /** Joins conditions; {@code not} and {@code exists} have exactly one part. */
  record Group(Connective connective, List<Condition> parts, int line) implements Condition {

    public Group {
      parts = List.copyOf(parts);
    }

    @Override
    public String text() {
      String word = connective.name().toLowerCase(Locale.ROOT);
      if (!connective.infix()) {
        Condition part = parts.get(0);
        return word + " " + (part instanceof Group ? "(" + part.text() + ")" : part.text());
      }
      return parts.stream()
          .map(
              part ->
                  part instanceof Group group && group.connective.infix()
                      ? "(" + part.text() + ")"
                      : part.text())
          .collect(Collectors.joining(" " + word + " "));
    }

    @Override
    public Stream<Pattern> patterns() {
      return parts.stream().flatMap(Condition::patterns);
    }
  }

  /** The word that makes a group. */
  enum Connective {
    AND,
    OR,
    NOT,
    EXISTS;

    boolean infix() {
      return this == AND || this == OR;
    }
  }
}
