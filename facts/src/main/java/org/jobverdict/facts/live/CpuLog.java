package org.jobverdict.facts.live;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;

/**
 * What the samples of a running job prove. Unless Slurm reads cgroups, sstat misses processes that
 * live briefly, so a script of many short commands shows no CPU time at all. The time between two
 * samples is therefore in doubt unless the same processes lived through it, or filled the cores.
 *
 * @param marks oldest first; the older ones are thinned, so a job of weeks takes no more room
 */
public record CpuLog(int cores, List<Mark> marks, CpuSample last) {
  static final int MAX_MARKS = 128;

  /** Of its cores: so much that it hardly matters what was missed. */
  private static final double FULL = 0.9;

  /** Time in doubt is more likely busy than idle, so only a little of it can be passed over. */
  private static final double TOLERATED_DOUBT = 0.1;

  private static final int FEWEST_POINTS = 8;

  /** Totals from the first mark up to a Unix second. */
  public record Mark(long second, double cpuSeconds, double doubtfulSeconds) {}

  public CpuLog {
    marks = List.copyOf(marks);
  }

  /** {@code complete} is whether sstat counts every process that has ended. */
  public static CpuLog first(long startSecond, CpuSample sample, int cores, boolean complete) {
    CpuLog whole =
        new CpuLog(cores, List.of(new Mark(startSecond, 0, 0)), new CpuSample(startSecond, 0, 0))
            .add(sample, complete);
    return whole.end().doubtfulSeconds() == 0
        ? whole
        : new CpuLog(cores, List.of(new Mark(sample.second(), 0, 0)), sample);
  }

  public CpuLog add(CpuSample sample, boolean complete) {
    double seconds = (double) (sample.second() - last.second());
    if (seconds <= 0) {
      return this;
    }
    double used = sample.cpuSeconds() - last.cpuSeconds();
    boolean same = sample.processes() != 0 && sample.processes() == last.processes();
    boolean certain = used >= 0 && (complete || same || used >= FULL * cores * seconds);
    List<Mark> longer = new ArrayList<>(marks);
    longer.add(
        new Mark(
            sample.second(),
            end().cpuSeconds() + Math.max(0, used),
            end().doubtfulSeconds() + (certain ? 0 : seconds)));
    if (longer.size() > MAX_MARKS) {
      longer.remove(leastMissed(longer));
    }
    return new CpuLog(cores, longer, sample);
  }

  /** The mark of the older half whose neighbours are closest. */
  private static int leastMissed(List<Mark> marks) {
    int best = 1;
    for (int i = 2; i < marks.size() / 2; i++) {
      if (marks.get(i + 1).second() - marks.get(i - 1).second()
          < marks.get(best + 1).second() - marks.get(best - 1).second()) {
        best = i;
      }
    }
    return best;
  }

  /** The busy cores in a period of Unix seconds; no points if too much of it is in doubt. */
  public Series series(SeriesKey key, long from, long to, long finestStep) {
    long first = Math.max(from, marks.get(0).second());
    long last = Math.min(to, end().second());
    long pace = end().second() - marks.get(Math.max(0, marks.size() - 2)).second();
    long step = Math.max(Math.max(1, finestStep), Math.min(pace, (last - first) / FEWEST_POINTS));

    Series.Builder series = Series.builder(key, (int) step);
    if (first < last && believed(at(first), at(last))) {
      for (long second = last - step; second >= first; second -= step) {
        Mark before = at(second);
        Mark after = at(second + step);
        if (believed(before, after)) {
          series.add(second, (after.cpuSeconds() - before.cpuSeconds()) / (double) step);
        }
      }
    }
    return series.build();
  }

  private static boolean believed(Mark before, Mark after) {
    return after.doubtfulSeconds() - before.doubtfulSeconds()
        <= TOLERATED_DOUBT * (double) (after.second() - before.second());
  }

  /** On the straight line between the marks around it, of which there are at least two. */
  private Mark at(long second) {
    int next = 1;
    while (marks.get(next).second() < second) {
      next++;
    }
    Mark a = marks.get(next - 1);
    Mark b = marks.get(next);
    double share = (double) (second - a.second()) / (double) (b.second() - a.second());
    return new Mark(
        second,
        Math.min(b.cpuSeconds(), a.cpuSeconds() + share * (b.cpuSeconds() - a.cpuSeconds())),
        a.doubtfulSeconds() + share * (b.doubtfulSeconds() - a.doubtfulSeconds()));
  }

  private Mark end() {
    return marks.get(marks.size() - 1);
  }
}
