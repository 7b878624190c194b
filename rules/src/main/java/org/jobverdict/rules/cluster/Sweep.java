package org.jobverdict.rules.cluster;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jobverdict.facts.incident.JobEnding;
import org.jobverdict.rules.syntax.Action;
import org.jobverdict.rules.syntax.Rule;
import org.jobverdict.rules.syntax.Trouble;
import org.jobverdict.rules.syntax.ValueType;

/** Tries one rule at each moment at which something that it counts happens. */
final class Sweep {
  private record Moment(long at, Event event) {}

  private final Rule rule;
  private final Conditions conditions;
  private final Scene scene;
  private final long length;
  private final Map<ValueType, Set<Trouble>> counted = new EnumMap<>(ValueType.class);
  private final Map<ValueType, Map<String, Window>> windows = new EnumMap<>(ValueType.class);
  private final Map<String, ServiceWindow> services = new TreeMap<>();
  private final boolean readsLoad;
  private final Claims claims = new Claims();

  Sweep(Rule rule, Conditions conditions, Scene scene) {
    this.rule = rule;
    this.conditions = conditions;
    this.scene = scene;
    length = ((Action.Suggest) rule.action()).window().toMillis();
    readsLoad = rule.reads(ValueType.SERVICE, "load");
    ValueType.SCALES.stream()
        .filter(rule::names)
        .forEach(scale -> counted.put(scale, Trouble.counted(rule, scale)));
  }

  Claims run(Predicate<Event> hidden) {
    Set<Trouble> kinds = EnumSet.noneOf(Trouble.class);
    counted.values().forEach(kinds::addAll);
    if (rule.names(ValueType.SERVICE)) {
      kinds.add(Trouble.SERVICE);
    }
    List<Moment> moments = new ArrayList<>();
    for (Event event : scene.events()) {
      if (event.among(kinds) && !hidden.test(event)) {
        file(event, moments);
      }
    }
    if (moments.isEmpty()) {
      return claims;
    }
    counted.keySet().forEach(this::fileEndings);
    moments.sort(Comparator.comparingLong(Moment::at));
    moments.forEach(this::visit);
    if (length <= Cover.SLACK.toMillis()) {
      // Nodes that fail within minutes of each other have one cause; within a day, they need not.
      claims.joinNeighbours(length);
    }
    return claims;
  }

  private void file(Event event, List<Moment> moments) {
    moments.add(new Moment(event.at(), event));
    if (event.kind() == Trouble.SERVICE) {
      services.computeIfAbsent(event.subject(), name -> new ServiceWindow(length)).add(event);
      // At its last instant, a state has lasted longest.
      moments.add(new Moment(Math.max(event.at(), event.until() - 1), event));
    }
    counted.forEach(
        (scale, kinds) -> {
          if (event.among(kinds)) {
            names(scale, event.nodes(), event.partitions())
                .forEach(name -> window(scale, name).add(event));
          }
        });
  }

  /** Most endings are no trouble, so they are filed only for a rule that asks. */
  private void fileEndings(ValueType scale) {
    if (rule.reads(scale, "endings") || rule.reads(scale, "usualFailureShare")) {
      for (JobEnding ending : scene.endings()) {
        List<String> partitions =
            ending.partition() == null ? List.of() : List.of(ending.partition());
        names(scale, ending.nodes(), partitions)
            .forEach(name -> window(scale, name).endings.add(ending));
      }
    }
  }

  private void visit(Moment moment) {
    Event event = moment.event;
    for (ValueType subject : conditions.subjects()) {
      if (subject == ValueType.SERVICE) {
        if (event.kind() == Trouble.SERVICE) {
          lookAtServices(moment.at);
        }
      } else if (event.kind() == Trouble.SERVICE && subject != ValueType.NODE) {
        windows
            .getOrDefault(subject, Map.of())
            .values()
            .forEach(each -> look(subject, each, moment.at));
      } else if (event.among(counted.getOrDefault(subject, Set.of()))) {
        names(subject, event.nodes(), event.partitions())
            .forEach(name -> look(subject, window(subject, name), moment.at));
      }
    }
  }

  private void look(ValueType subject, Window window, long time) {
    if (!window.look(time)) {
      return;
    }
    List<Object> facts = surroundings(time);
    if (subject != ValueType.CLUSTER) {
      facts.add(window.at(time));
    }
    if (subject == ValueType.NODE && counted.containsKey(ValueType.PARTITION)) {
      scene
          .partitionsOf(window.name())
          .forEach(name -> facts.add(window(ValueType.PARTITION, name).at(time)));
    }
    if (!conditions.match(subject, facts).isEmpty()) {
      window.claim(counted.getOrDefault(subject, Set.of()), claims);
    }
  }

  private void lookAtServices(long time) {
    for (Object fact : conditions.match(ValueType.SERVICE, surroundings(time))) {
      if (fact instanceof Service service) {
        Objects.requireNonNull(services.get(service.name())).claim(time, readsLoad, claims);
      }
    }
  }

  private List<Object> surroundings(long time) {
    List<Object> facts = new ArrayList<>();
    if (counted.containsKey(ValueType.CLUSTER)) {
      facts.add(window(ValueType.CLUSTER, scene.cluster()).at(time));
    }
    for (ServiceWindow window : services.values()) {
      Service service = window.at(time);
      if (service != null) {
        facts.add(service);
      }
    }
    return facts;
  }

  private List<String> names(ValueType scale, List<String> nodes, List<String> partitions) {
    return scale == ValueType.NODE
        ? nodes
        : scale == ValueType.PARTITION ? partitions : List.of(scene.cluster());
  }

  private Window window(ValueType scale, String name) {
    return windows
        .computeIfAbsent(scale, any -> new HashMap<>())
        .computeIfAbsent(name, any -> new Window(scale, name, scene.size(scale, name), length));
  }
}
