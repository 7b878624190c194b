package org.jobverdict.rules.syntax;

import static org.jobverdict.rules.syntax.ValueType.BOOLEAN;
import static org.jobverdict.rules.syntax.ValueType.NUMBER;
import static org.jobverdict.rules.syntax.ValueType.TEXT;

/** Every operator and function of the rule language. */
public enum Operator {
  ADD("+", NUMBER),
  SUBTRACT("-", NUMBER),
  MULTIPLY("*", NUMBER),
  DIVIDE("/", NUMBER),
  REMAINDER("%", NUMBER),
  NEGATE("-", NUMBER),
  MIN("min", NUMBER),
  MAX("max", NUMBER),
  ABS("abs", NUMBER),
  EQUAL("==", BOOLEAN),
  NOT_EQUAL("!=", BOOLEAN),
  LESS("<", BOOLEAN),
  LESS_OR_EQUAL("<=", BOOLEAN),
  GREATER(">", BOOLEAN),
  GREATER_OR_EQUAL(">=", BOOLEAN),
  AND("&&", BOOLEAN),
  OR("||", BOOLEAN),
  NOT("!", BOOLEAN),
  /** The first operand is sought among the others, as for {@link #NOT_IN}. */
  IN("in", BOOLEAN),
  NOT_IN("not in", BOOLEAN),
  CONTAINS("contains", BOOLEAN),
  NOT_CONTAINS("not contains", BOOLEAN),
  MATCHES("matches", BOOLEAN),
  NOT_MATCHES("not matches", BOOLEAN),
  STARTS_WITH("startsWith", BOOLEAN),
  ENDS_WITH("endsWith", BOOLEAN),
  /** Also stands for {@code != null}. */
  KNOWN("known", BOOLEAN),
  /** The job and then text literals, as for the two that follow. */
  MENTIONS("mentions", BOOLEAN),
  MENTIONS_WORD("mentionsWord", BOOLEAN),
  ATTRIBUTE("attribute", TEXT);

  private final String symbol;
  private final ValueType type;

  Operator(String symbol, ValueType type) {
    this.symbol = symbol;
    this.type = type;
  }

  /** The spelling in DRL. */
  public String symbol() {
    return symbol;
  }

  /** The type of the result. */
  public ValueType type() {
    return type;
  }
}
