package org.jobverdict.facts.node.read;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * A node's figures as text. For several nodes on one row sinfo prints "32+" or "0.1-7.9", which is
 * true of no node in particular, so whatever is not a plain number is not known.
 */
final class NodeValues {
  private static final int MAX_NAME_LENGTH = 255;
  private static final Pattern LOAD = Pattern.compile("\\d{1,7}(?:[.,]\\d{1,2})?");
  private static final Pattern SOCKETS = Pattern.compile("\\([^()]*+\\)");

  private NodeValues() {}

  static @Nullable Integer count(String text) {
    long count = Numbers.digits(text, 0, text.length());
    return count < 0 || count > Numbers.MAX_COUNT ? null : (int) count;
  }

  static @Nullable Long bytes(@Nullable Integer mebibytes) {
    return mebibytes == null ? null : (long) mebibytes << 20;
  }

  static @Nullable Double load(String text) {
    return LOAD.matcher(text).matches() ? Double.valueOf(text.replace(',', '.')) : null;
  }

  /** From generic resources such as {@code gpu:a100:4(S:0-1),shard:16}. */
  static @Nullable Integer gpus(String resources) {
    long gpus = 0;
    if (resources.contains("gpu")) {
      for (String resource : SOCKETS.matcher(resources).replaceAll("").split(",", -1)) {
        if (resource.startsWith("gpu:")) {
          Integer count = count(resource.substring(resource.lastIndexOf(':') + 1));
          if (count == null) {
            return null;
          }
          gpus += count;
        }
      }
    }
    return gpus > Numbers.MAX_COUNT ? null : (int) gpus;
  }

  /** Without the star of the default partition. */
  static List<String> partitions(String list) {
    List<String> names = new ArrayList<>(1);
    for (String marked : list.split(",", -1)) {
      String name = marked.endsWith("*") ? marked.substring(0, marked.length() - 1) : marked;
      if (name.length() > MAX_NAME_LENGTH || name.indexOf('\0') >= 0) {
        throw BadRecordException.about(name, "is not a partition's name of up to 255 characters");
      }
      if (!name.isEmpty() && !name.equalsIgnoreCase("n/a") && !name.equals("(null)")) {
        names.add(name);
      }
    }
    return names;
  }
}
