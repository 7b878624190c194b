package org.jobverdict.facts.text;

import java.util.Map;
import org.jobverdict.facts.job.JobRecord;
import org.jspecify.annotations.Nullable;

/** The texts by which jobs are found and grouped must fit into a database's index. */
public final class Names {
  /** As long as a name in Slurm's own database can be. */
  public static final int MAX_LENGTH = 255;

  private static final int MAX_METRICS = 1000;
  private static final int MAX_ATTRIBUTES = 100;
  private static final int MAX_TOTAL_LENGTH = 8192;
  private static final int MAX_VALUE_LENGTH = 4096;
  private static final String CUT = "...]";

  private Names() {}

  /** The name itself, if it is sound. */
  public static String checked(String what, String name) {
    check(what, name, MAX_LENGTH);
    return name;
  }

  /** The attributes themselves, if they are sound. */
  public static Map<String, String> checkedAttributes(Map<String, String> attributes) {
    if (attributes.isEmpty()) {
      return attributes;
    }
    if (attributes.size() > MAX_ATTRIBUTES) {
      throw new BadRecordException(
          "there are more than the limit of " + MAX_ATTRIBUTES + " attributes");
    }
    attributes.forEach((key, value) -> check(checked("attribute", key), value, MAX_VALUE_LENGTH));
    if (attributes.containsKey("")) {
      throw new BadRecordException("an attribute has no name");
    }
    if (attributes.entrySet().stream()
            .mapToLong(each -> (long) each.getKey().length() + each.getValue().length())
            .sum()
        > MAX_TOTAL_LENGTH) {
      throw new BadRecordException(
          "the attributes are longer than the limit of 8,192 characters together");
    }
    return attributes;
  }

  /** The id, with a long list of waiting tasks cut short as sacct cuts it. */
  public static String jobId(String id) {
    boolean longRange = id.length() > MAX_LENGTH && id.contains("_[");
    return longRange ? id.substring(0, MAX_LENGTH - CUT.length()) + CUT : id;
  }

  /** Throws unless the job's names are sound. */
  public static void check(JobRecord.Builder job) {
    check("id", job.id, MAX_LENGTH);
    check("user", job.user, MAX_LENGTH);
    check("account", job.account, MAX_LENGTH);
    // A waiting job lists every partition that it could run in.
    check("partition", job.partition, MAX_VALUE_LENGTH);
    if (job.metrics.size() > MAX_METRICS) {
      throw new BadRecordException("there are more than the limit of " + MAX_METRICS + " metrics");
    }
    job.metrics.forEach(metric -> check("metric", metric.name(), MAX_LENGTH));
    checkedAttributes(job.attributes);
  }

  private static void check(String what, @Nullable String text, int limit) {
    if (text != null && text.length() > limit) {
      throw BadRecordException.about(text, "is longer than the limit of " + limit + " characters")
          .in(what);
    }
    for (int i = 0; text != null && i < text.length(); ) {
      int character = text.codePointAt(i);
      if (character == 0 || Character.getType(character) == Character.SURROGATE) {
        throw new BadRecordException("holds a NUL or half of a character").in(what);
      }
      i += Character.charCount(character);
    }
  }
}
