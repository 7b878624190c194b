package org.jobverdict.facts.text;

import java.util.TreeSet;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jspecify.annotations.Nullable;

/** A list of Slurm's trackable resources, such as {@code cpu=8,gres/gpu=1,mem=32G}. */
public final class Tres {
  private static final String GPU = "gres/gpu";
  private static final String TYPED_GPU = "gres/gpu:";
  private static final Tres EMPTY = new Tres("");

  private final String list;

  private Tres(String list) {
    this.list = list;
  }

  public static Tres parse(String list) {
    if (Numbers.blank(list)) {
      return EMPTY;
    }
    for (int from = 0; from <= list.length(); ) {
      int to = endOfEntry(list, from);
      int equals = list.indexOf('=', from);
      if (equals <= from || equals >= to - 1) {
        throw BadRecordException.about(list, "is not a list such as cpu=8,mem=32G");
      }
      from = to + 1;
    }
    return new Tres(list);
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }

  /** The value as it is spelled; empty if the resource is not listed. */
  public String get(String name) {
    for (int from = 0; from < list.length(); ) {
      int to = endOfEntry(list, from);
      int equals = from + name.length();
      if (equals < to
          && list.charAt(equals) == '='
          && list.regionMatches(true, from, name, 0, name.length())) {
        return list.substring(equals + 1, to);
      }
      from = to + 1;
    }
    return "";
  }

  /** Allocated or requested memory in bytes; null if it is not listed, or 0, which says nothing. */
  public @Nullable Long memoryBytes() {
    double bytes = Numbers.size(get("mem"), Numbers.MEBIBYTE);
    return bytes > 0 ? Math.round(bytes) : null;
  }

  /** Sets the job's GPUs from this allocation. Typed and untyped counts name the same cards. */
  public void assignGpus(JobRecord.Builder job) {
    double typed = 0;
    TreeSet<String> models = new TreeSet<>();
    for (int from = 0; from < list.length(); ) {
      int to = endOfEntry(list, from);
      int equals = list.indexOf('=', from);
      if (startsWith(from, TYPED_GPU)) {
        typed += Known.orElse(Numbers.count(list.substring(equals + 1, to)), 0);
        models.add(list.substring(from + TYPED_GPU.length(), equals));
      } else if (startsWith(from, "gres/shard") || startsWith(from, "gres/mps")) {
        job.sharesGpu = true;
      }
      from = to + 1;
    }
    job.gpus = (int) Math.max(typed, Known.orElse(Numbers.count(get(GPU)), 0));
    job.gpuModel = models.isEmpty() ? null : String.join(",", models);
  }

  private boolean startsWith(int from, String prefix) {
    return list.regionMatches(true, from, prefix, 0, prefix.length());
  }

  private static int endOfEntry(String list, int from) {
    int comma = list.indexOf(',', from);
    return comma < 0 ? list.length() : comma;
  }
}
