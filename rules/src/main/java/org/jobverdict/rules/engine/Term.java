package org.jobverdict.rules.engine;

import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. {@code self} is the fact under test, and {@code facts} holds what the
 * rule's other patterns matched, each at its slot. An absent fact gives unknown values.
 */
interface Term {

  /** The fact under test. */
  Term SELF = (self, facts) -> self;

  /** Null where it is not known. */
  @Nullable Object value(@Nullable Object self, @Nullable Object[] facts);

  /** A term that gives a number, NaN where it is not known. */
  interface Numeric extends Term {
    double number(@Nullable Object self, @Nullable Object[] facts);

    @Override
    default @Nullable Object value(@Nullable Object self, @Nullable Object[] facts) {
      double number = number(self, facts);
      return Double.isNaN(number) ? null : number;
    }
  }

  /** A number that is written out. */
  record Literal(double number) implements Numeric {
    @Override
    public double number(@Nullable Object self, @Nullable Object[] facts) {
      return number;
    }
  }

  /** A term that is true or false. */
  interface Test extends Term {
    boolean holds(@Nullable Object self, @Nullable Object[] facts);

    @Override
    default Object value(@Nullable Object self, @Nullable Object[] facts) {
      return holds(self, facts);
    }
  }
}
