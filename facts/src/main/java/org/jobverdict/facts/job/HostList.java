package org.jobverdict.facts.job;

import java.util.ArrayList;
import java.util.List;

/** Slurm's host lists, such as {@code cn[01-04,07],r[1-2]n[1-8]}. */
public final class HostList {
  /** Above the node count of any cluster. */
  public static final int MAX_HOSTS = 200_000;

  private static final int MAX_NAME_LENGTH = 255;

  /** A verdict spells out every name, so a short list must not stand for a huge text. */
  private static final int MAX_CHARACTERS = 8 << 20;

  private static final int MAX_DIGITS = 18;

  private HostList() {}

  /**
   * Counts the hosts without expanding the list.
   *
   * @throws IllegalArgumentException if it is malformed, has more than {@link #MAX_HOSTS}, or their
   *     names are too long
   */
  public static int count(String list) {
    long total = 0;
    long characters = 0;
    for (String term : terms(list)) {
      long hosts = 1;
      int length = 0;
      for (Part part : parts(term)) {
        hosts = limited(hosts * part.size());
        length += part.length();
      }
      total = limited(total + hosts);
      characters += hosts * length;
    }
    require(characters <= MAX_CHARACTERS, "gives names of more than the limit of 8 MiB together");
    return (int) total;
  }

  /** The host names in order. Refuses what {@link #count} refuses, before expanding anything. */
  public static List<String> expand(String list) {
    List<String> hosts = new ArrayList<>(count(list));
    for (String term : terms(list)) {
      expand("", parts(term), hosts);
    }
    return hosts;
  }

  private static void expand(String prefix, List<Part> parts, List<String> hosts) {
    if (parts.isEmpty()) {
      hosts.add(prefix);
      return;
    }
    Part part = parts.get(0);
    String stem = prefix.concat(part.text());
    List<Part> rest = parts.subList(1, parts.size());
    if (part.ranges().isEmpty()) {
      expand(stem, rest, hosts);
    }
    for (Range range : part.ranges()) {
      for (long number = range.from(); number <= range.to(); number++) {
        String digits = Long.toString(number);
        expand(
            stem + "0".repeat(Math.max(0, range.width() - digits.length())) + digits, rest, hosts);
      }
    }
  }

  private static List<String> terms(String list) {
    List<String> terms = new ArrayList<>(1);
    boolean inside = false;
    int from = 0;
    for (int i = 0; i < list.length(); i++) {
      char c = list.charAt(i);
      if (c == '[' || c == ']') {
        require(inside == (c == ']'), "has unbalanced brackets");
        inside = !inside;
      } else if (c == ',' && !inside) {
        terms.add(list.substring(from, i));
        from = i + 1;
      } else {
        require(Character.isLetterOrDigit(c) || "-_.,".indexOf(c) >= 0, "is no list of hosts");
      }
    }
    require(!inside, "has unbalanced brackets");
    terms.add(list.substring(from));
    return terms;
  }

  private static List<Part> parts(String term) {
    require(!term.isEmpty(), "has an empty host name");
    List<Part> parts = new ArrayList<>(1);
    int length = 0;
    for (int at = 0; at < term.length(); ) {
      int open = term.indexOf('[', at);
      int close = open < 0 ? term.length() : term.indexOf(']', open);
      Part part =
          open < 0
              ? new Part(term.substring(at), List.of())
              : new Part(term.substring(at, open), ranges(term.substring(open + 1, close)));
      length += part.length();
      require(length <= MAX_NAME_LENGTH, "has a host name of over 255 characters");
      parts.add(part);
      at = close + 1;
    }
    return parts;
  }

  private static List<Range> ranges(String text) {
    List<Range> ranges = new ArrayList<>();
    for (String range : text.split(",", -1)) {
      int dash = range.indexOf('-');
      String from = dash < 0 ? range : range.substring(0, dash);
      Range parsed = new Range(number(from), number(range.substring(dash + 1)), from.length());
      require(parsed.from() <= parsed.to(), "has a range that runs backwards");
      ranges.add(parsed);
    }
    return ranges;
  }

  private static long number(String digits) {
    boolean sound = !digits.isEmpty() && digits.length() <= MAX_DIGITS;
    for (int i = 0; sound && i < digits.length(); i++) {
      sound = digits.charAt(i) >= '0' && digits.charAt(i) <= '9';
    }
    require(sound, "has a range that is not made of numbers");
    return Long.parseLong(digits);
  }

  private static long limited(long hosts) {
    require(hosts <= MAX_HOSTS, "names more than the limit of 200,000 hosts");
    return hosts;
  }

  private static void require(boolean sound, String complaint) {
    if (!sound) {
      throw new IllegalArgumentException(complaint);
    }
  }

  private record Range(long from, long to, int width) {}

  /** Plain text, and the bracket that follows it, if any. */
  private record Part(String text, List<Range> ranges) {
    /** Of the longest text that it stands for. */
    int length() {
      int digits = 0;
      for (Range range : ranges) {
        digits = Math.max(digits, Math.max(range.width(), Long.toString(range.to()).length()));
      }
      return text.length() + digits;
    }

    long size() {
      long size = 0;
      for (Range range : ranges) {
        size = limited(size + range.to() - range.from() + 1);
      }
      return Math.max(1, size);
    }
  }
}
