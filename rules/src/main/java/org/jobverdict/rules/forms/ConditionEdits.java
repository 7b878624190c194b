package org.jobverdict.rules.forms;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jobverdict.rules.parse.Outline;
import org.jobverdict.rules.parse.Span;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the conditions that change. A new item takes the place of the one that it replaces, or
 * joins a pattern of its kind, or else gets a pattern after the last.
 */
final class ConditionEdits {

  /**
   * An item in the file that is no longer wanted there.
   *
   * @param host that of its pattern after the edit
   */
  private record Stale(Reading.Part part, int index, Item item, Item.@Nullable Host host) {
    Span span() {
      return host == null ? part.place().whole() : part.place().constraints().get(index);
    }
  }

  private final Reading reading;
  private final Splices splices;
  private final Set<Item> missing;
  private final List<Stale> stale = new ArrayList<>();
  private final Map<Item.Host, Outline.Place> hosts = new LinkedHashMap<>();

  private ConditionEdits(Reading reading, Form wanted, Splices splices) {
    this.reading = reading;
    this.splices = splices;
    Set<Item> items = Item.of(wanted, reading.variable());
    missing = new LinkedHashSet<>(items);
    for (Reading.Part part : reading.parts()) {
      Item.Host host =
          part.items().stream().anyMatch(Item.MetricName.class::isInstance)
              ? Item.Host.of((String) wanted.get(Field.METRIC))
              : part.host();
      if (host != null) {
        hosts.putIfAbsent(host, part.place());
      }
      for (int index = 0; index < part.items().size(); index++) {
        Item item = part.items().get(index);
        if (item != null && items.contains(item) && Objects.equals(item.host(), host)) {
          missing.remove(item);
        } else if (item != null) {
          stale.add(new Stale(part, index, item, host));
        }
      }
    }
  }

  static void make(Reading reading, Form wanted, Splices splices) {
    ConditionEdits edits = new ConditionEdits(reading, wanted, splices);
    edits.replace((old, item) -> old.item.subject().equals(item.subject()));
    // After this, a pattern either gains constraints or loses some, never both.
    edits.replace((old, item) -> old.host != null);
    reading.parts().forEach(edits::removeFrom);
    edits.add();
  }

  private void replace(BiPredicate<Stale, Item> fits) {
    for (Item item : List.copyOf(missing)) {
      Stale old =
          stale.stream()
              .filter(each -> Objects.equals(each.host, item.host()) && fits.test(each, item))
              .findFirst()
              .orElse(null);
      if (old != null) {
        if (!sameReduction(old.item, item)) {
          splices.replace(old.span(), item.drl());
        }
        stale.remove(old);
        missing.remove(item);
      }
    }
  }

  private static boolean sameReduction(Item one, Item other) {
    return one instanceof Item.Reduction first
        && other instanceof Item.Reduction second
        && first.field().equals(second.field());
  }

  private void removeFrom(Reading.Part part) {
    List<Integer> gone =
        stale.stream().filter(each -> each.part.equals(part)).map(Stale::index).toList();
    if (gone.isEmpty()) {
      return;
    }
    if (!part.needed() && gone.size() == part.items().stream().filter(Objects::nonNull).count()) {
      splices.remove(part.place().whole());
      return;
    }
    List<Span> spans = part.place().constraints();
    for (int index : gone) {
      Span span = spans.get(index);
      boolean leading = gone.indexOf(index) == index;
      if (!leading) {
        splices.cut(new Span(spans.get(index - 1).end(), span.end()));
      } else if (index + 1 < spans.size()) {
        splices.cut(new Span(span.start(), spans.get(index + 1).start()));
      } else {
        splices.cut(span);
      }
    }
  }

  private void add() {
    Map<Item.Host, List<String>> constraints = new LinkedHashMap<>();
    List<String> wholes = new ArrayList<>();
    for (Item item : missing) {
      Item.Host host = item.host();
      if (host == null) {
        wholes.add(Splices.INDENT + item.drl());
      } else {
        constraints.computeIfAbsent(host, each -> new ArrayList<>()).add(item.drl());
      }
    }
    List<String> lines = new ArrayList<>();
    constraints.forEach(
        (host, added) -> {
          Outline.Place place = hosts.get(host);
          if (place == null) {
            lines.add(Splices.INDENT + host.pattern(added));
          } else if (place.constraints().isEmpty()) {
            splices.insert(place.close(), String.join(", ", added));
          } else {
            Span last = place.constraints().get(place.constraints().size() - 1);
            splices.insert(last.end(), ", " + String.join(", ", added));
          }
        });
    lines.addAll(wholes);
    Outline outline = reading.outline();
    if (!lines.isEmpty()) {
      if (outline.when() == outline.then()) {
        lines.add(0, "when");
      }
      splices.insertLines(outline.then(), lines);
    }
  }
}
