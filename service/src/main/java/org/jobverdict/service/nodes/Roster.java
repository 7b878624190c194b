package org.jobverdict.service.nodes;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;

/** A cluster's nodes or services, and the numbers that stand for them in storage. */
final class Roster {
  private final List<String> names;
  private final Map<String, Integer> numbers = new HashMap<>();

  /** The names are in the order of their numbers. */
  Roster(List<String> names) {
    this.names = List.copyOf(names);
    names.forEach(name -> numbers.put(name, numbers.size()));
  }

  List<String> names() {
    return names;
  }

  boolean has(String name) {
    return numbers.containsKey(name);
  }

  String name(int number) {
    return names.get(number);
  }

  int number(String name) {
    return requireNonNull(numbers.get(name));
  }

  /** The number of a node or service that a request names; an unknown one is a 404. */
  int require(String what, String name) {
    if (!has(name)) {
      throw missing(what, name);
    }
    return number(name);
  }

  /** In the order of their names. */
  List<Integer> all() {
    return names.stream().sorted().map(this::number).toList();
  }

  /** Those of a host list such as cn[01-04], or all for null. Knowing none of a list is a 404. */
  List<Integer> select(@Nullable String hostList) {
    if (hostList == null) {
      return all();
    }
    List<String> wanted;
    try {
      wanted = HostList.expand(hostList);
    } catch (IllegalArgumentException e) {
      throw Query.bad(
          "node",
          hostList,
          "is not a list of nodes such as cn[01-04], or has more than " + HostList.MAX_HOSTS);
    }
    List<Integer> known =
        wanted.stream().filter(this::has).distinct().sorted().map(this::number).toList();
    if (known.isEmpty()) {
      throw missing("node", hostList);
    }
    return known;
  }

  static Refusal missing(String what, String name) {
    return Refusal.notFound(
        "No "
            + what
            + " "
            + BadRecordException.quote(name)
            + " has been reported for this cluster.");
  }
}
