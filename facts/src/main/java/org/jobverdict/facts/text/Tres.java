package org.jobverdict.facts.text;

import java.util.Arrays;
import java.util.TreeSet;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jspecify.annotations.Nullable;

/** A list of Slurm's trackable resources, such as {@code cpu=8,gres/gpu=1,mem=32G}. */
public final class Tres {
  private static final String GPU = "gres/gpu";
  private static final String TYPED_GPU = "gres/gpu:";
  private static final int USUAL_MARKS = 16;
  private static final Tres EMPTY = new Tres("", new int[0], 0);

  private final String list;

  /** For each entry, where its first equals sign stands and where it ends. */
  private final int[] marks;

  private final int markCount;

  private Tres(String list, int[] marks, int markCount) {
    this.list = list;
    this.marks = marks;
    this.markCount = markCount;
  }

  public static Tres parse(String list) {
    if (Numbers.blank(list)) {
      return EMPTY;
    }
    int[] marks = new int[USUAL_MARKS];
    int count = 0;
    int from = 0;
    int equals = -1;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ',';
      if (c == '=' && equals < from) {
        equals = at;
      } else if (c == ',') {
        if (equals <= from || equals == at - 1) {
          throw BadRecordException.about(list, "is not a list such as cpu=8,mem=32G");
        }
        marks = count < marks.length ? marks : Arrays.copyOf(marks, 2 * count);
        marks[count++] = equals;
        marks[count++] = at;
        from = at + 1;
      }
    }
    return new Tres(list, marks, count);
  }

  public boolean isEmpty() {
    return list.isEmpty();
  }

  /** The value as it is spelled; empty if the resource is not listed. */
  public String get(String name) {
    int from = 0;
    for (int i = 0; i < markCount; i += 2) {
      if (marks[i] - from == name.length() && startsWith(from, name)) {
        return list.substring(marks[i] + 1, marks[i + 1]);
      }
      from = marks[i + 1] + 1;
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
    int from = 0;
    for (int i = 0; i < markCount; i += 2) {
      int equals = marks[i];
      int to = marks[i + 1];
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
}
