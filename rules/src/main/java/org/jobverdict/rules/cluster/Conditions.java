package org.jobverdict.rules.cluster;

import java.util.List;
import java.util.Set;
import org.jobverdict.rules.syntax.ValueType;

/** The conditions of one cluster rule, ready to be tried. An instance belongs to one thread. */
public interface Conditions extends AutoCloseable {
  /** The types of fact that are the subject of one of its branches. */
  Set<ValueType> subjects();

  /** The facts that take part in a match of a branch with that subject; empty if none matches. */
  List<Object> match(ValueType subject, List<Object> facts);

  @Override
  void close();
}
