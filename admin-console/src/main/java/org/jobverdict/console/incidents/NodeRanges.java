package org.jobverdict.console.incidents;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Link;
import org.jspecify.annotations.Nullable;

/** Names of nodes as a host list, such as {@code cn[01-04,07],gpu1}. */
public final class NodeRanges {
  private static final Pattern LAST_NUMBER = Pattern.compile("(.*?)(\\d{1,18})(\\D*+)");
  private static final Comparator<String> BY_WIDTH =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
  private static final int LONGEST_SHOWN = 70;

  /** The server refuses a request line of over 4,096 characters. */
  private static final int LONGEST_LINK = 3000;

  private NodeRanges() {}

  public static String of(Collection<String> names) {
    Set<String> terms = new TreeSet<>();
    Map<String, Set<String>> numbersByStem = new TreeMap<>();
    for (String name : names) {
      Matcher parts = LAST_NUMBER.matcher(name);
      if (parts.matches()) {
        numbersByStem
            .computeIfAbsent(parts.group(1) + "[]" + parts.group(3), key -> new TreeSet<>(BY_WIDTH))
            .add(parts.group(2));
      } else {
        terms.add(name);
      }
    }
    numbersByStem.forEach(
        (stem, numbers) -> terms.add(stem.replace("[]", ranges(List.copyOf(numbers)))));
    return String.join(",", terms);
  }

  /** Cut to fit a table's cell. */
  public static String brief(Collection<String> names) {
    return StringUtils.abbreviate(of(names), "…", LONGEST_SHOWN);
  }

  /** The link with the nodes as a parameter; null if they are too scattered for an address. */
  public static @Nullable Link in(Link link, String parameter, Collection<String> names) {
    Link longer = link.with(parameter, of(names));
    return longer.toString().length() > LONGEST_LINK ? null : longer;
  }

  private static String ranges(List<String> numbers) {
    if (numbers.size() == 1) {
      return numbers.get(0);
    }
    List<String> ranges = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < numbers.size(); i++) {
      String start = numbers.get(first);
      // A range pads all its numbers to the width of the first.
      String next =
          StringUtils.leftPad(
              Long.toString(Long.parseLong(numbers.get(i)) + 1), start.length(), '0');
      if (i + 1 == numbers.size() || !numbers.get(i + 1).equals(next)) {
        ranges.add(i == first ? start : start + "-" + numbers.get(i));
        first = i + 1;
      }
    }
    return "[" + String.join(",", ranges) + "]";
  }
}
