package org.jobverdict.facts.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.ArrayRange;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Step;
import org.jobverdict.facts.table.Rows.Row;
import org.jspecify.annotations.Nullable;

/**
 * Every job and step row of an input, by job id. A step or a second record may come anywhere, so
 * nothing can be judged before the end; until then a row takes some tens of bytes.
 *
 * <p>Fill it from one thread. Once it is full, any number of threads may read it.
 */
public final class JobTable {
  private static final int JOB = 0;
  private static final int STEP = 1;
  private static final long UNPACKED_ROW_BYTES = 300;
  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private final Words ids = new Words();
  private final Words words = new Words();
  private final Pages pages = new Pages();
  private final Packer packer = new Packer(words);
  private final BitSet withJobRow = new BitSet();

  /** For each id, the address of its latest row; each row starts with that of the one before. */
  private long[] latest = new long[1024];

  /** For each id, how many rows it has. */
  private int[] rowCounts = new int[latest.length];

  private int mostRows;

  /** For each array that has a waiting range, the ids of its tasks and ranges. */
  private @Nullable Map<String, List<Integer>> waitingArrays;

  public void add(JobRecord job) {
    int index = begin(job.id(), JOB, job.cluster());
    RowCodec.pack(packer, job);
    latest[index] = pages.append(packer);
    withJobRow.set(index);
  }

  /** Adds a step of the job with that id, on any cluster if that is null. */
  public void add(@Nullable String cluster, String jobId, Step step) {
    int index = begin(jobId, STEP, cluster);
    RowCodec.pack(packer, step);
    latest[index] = pages.append(packer);
  }

  /** The number of distinct ids. They are numbered in the order of their first appearance. */
  public int size() {
    return ids.size();
  }

  /** Roughly how much memory it takes, with room to unpack the id that has the most rows. */
  public long footprintBytes() {
    return pages.bytes() + ids.bytes() + words.bytes() + mostRows * UNPACKED_ROW_BYTES;
  }

  /** How many ids have steps but no job row, and so give no job. */
  public int idsWithoutJob() {
    return size() - withJobRow.cardinality();
  }

  /** The runs with that id, oldest first, with their steps folded in. There may be none. */
  public List<JobRecord> runs(int index) {
    List<JobRecord> runs = Rows.fold(rows(index));
    if (ids.get(index).contains("_[")) {
      runs.removeIf(this::replaced);
    }
    return runs;
  }

  /** The steps with that id, of all its runs, as they were listed. */
  public List<Step> steps(int index) {
    List<Step> steps = new ArrayList<>();
    for (Row row : rows(index)) {
      if (row instanceof Rows.StepRow listed) {
        steps.add(listed.step());
      }
    }
    return steps;
  }

  /** The runs with this id or, failing that, with this raw id. */
  public List<JobRecord> find(String id) {
    int index = ids.find(id);
    List<JobRecord> found = index < 0 ? new ArrayList<>() : runs(index);
    if (found.isEmpty() && NUMBER.matcher(id).matches()) {
      for (int other = 0; other < size(); other++) {
        if (!NUMBER.matcher(ids.get(other)).matches()) {
          runs(other).stream().filter(run -> id.equals(run.rawId())).forEach(found::add);
        }
      }
    }
    return found;
  }

  private int begin(String id, int kind, @Nullable String cluster) {
    waitingArrays = null;
    int index = ids.numberOf(id);
    if (index == latest.length) {
      latest = Arrays.copyOf(latest, index + index / 2);
      rowCounts = Arrays.copyOf(rowCounts, latest.length);
    }
    mostRows = Math.max(mostRows, ++rowCounts[index]);
    packer.clear();
    packer.varint(latest[index]);
    packer.varint(kind);
    packer.word(cluster);
    return index;
  }

  private List<Row> rows(int index) {
    List<Row> rows = new ArrayList<>(4);
    for (long address = latest[index]; address != 0; ) {
      Unpacker in = pages.at(address, words);
      address = in.varint();
      boolean job = in.varint() == JOB;
      String cluster = in.word();
      rows.add(
          job
              ? new Rows.JobRow(RowCodec.job(in, Objects.requireNonNull(cluster), ids.get(index)))
              : new Rows.StepRow(cluster, RowCodec.step(in)));
    }
    Collections.reverse(rows);
    return rows;
  }

  private boolean replaced(JobRecord run) {
    ArrayRange range = ArrayRange.of(run);
    if (range == null) {
      return false;
    }
    return waitingArrays().getOrDefault(ArrayRange.arrayOf(run.id()), List.of()).stream()
        .filter(member -> range.mayBeReplacedBy(ids.get(member)))
        .anyMatch(member -> Rows.fold(rows(member)).stream().anyMatch(range::replacedBy));
  }

  private synchronized Map<String, List<Integer>> waitingArrays() {
    if (waitingArrays == null) {
      Map<String, List<Integer>> members = new HashMap<>();
      for (int index = 0; index < size(); index++) {
        if (ids.get(index).contains("_[")) {
          members.putIfAbsent(ArrayRange.arrayOf(ids.get(index)), new ArrayList<>());
        }
      }
      for (int index = 0; index < size(); index++) {
        List<Integer> array = members.get(ArrayRange.arrayOf(ids.get(index)));
        if (array != null) {
          array.add(index);
        }
      }
      waitingArrays = members;
    }
    return waitingArrays;
  }
}
