package org.jobverdict.service.fuzz;

/** One reader, and what is done with its result. Whatever it throws is a fault. */
@FunctionalInterface
public interface Target {
  /** True for a result, and false for the reader's own refusal. */
  boolean accepts(byte[] input) throws Exception;

  /** The target, for a reader that refuses by throwing exactly that class. */
  static Target refusingBy(Class<? extends Exception> refusal, Target target) {
    return input -> {
      try {
        return target.accepts(input);
      } catch (Exception e) {
        if (e.getClass() != refusal || e.getMessage() == null || e.getMessage().isBlank()) {
          throw e;
        }
        return false;
      }
    };
  }
}
