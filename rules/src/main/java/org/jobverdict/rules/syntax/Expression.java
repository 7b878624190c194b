package org.jobverdict.rules.syntax;

import java.util.List;

/** A type-checked expression. None has a side effect, and none can throw. */
public sealed interface Expression {

  ValueType type();

  /** A number as written. */
  record NumberLiteral(double value) implements Expression {
    @Override
    public ValueType type() {
      return ValueType.NUMBER;
    }
  }

  /** Text in quotes. */
  record TextLiteral(String value) implements Expression {
    @Override
    public ValueType type() {
      return ValueType.TEXT;
    }
  }

  /** {@code true} or {@code false}. */
  record BooleanLiteral(boolean value) implements Expression {
    @Override
    public ValueType type() {
      return ValueType.BOOLEAN;
    }
  }

  /** The fact that the surrounding pattern is looking at. */
  record Self(ValueType type) implements Expression {}

  /** A value or a fact that was bound earlier. The name starts with a dollar sign. */
  record Variable(String name, ValueType type) implements Expression {}

  /** A field of {@link Self} or of a {@link Variable}. */
  record Field(Expression owner, FactField field) implements Expression {
    @Override
    public ValueType type() {
      return field.type();
    }
  }

  /** An operator or a function, applied. */
  record Operation(Operator operator, List<Expression> operands) implements Expression {
    public Operation {
      operands = List.copyOf(operands);
    }

    @Override
    public ValueType type() {
      return operator.type();
    }
  }
}
