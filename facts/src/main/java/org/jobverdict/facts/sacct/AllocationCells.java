package org.jobverdict.facts.sacct;

import static org.jobverdict.facts.job.Known.orElse;
import static org.jobverdict.facts.job.Known.orNaN;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Hosts;
import org.jobverdict.facts.text.Numbers;
import org.jobverdict.facts.text.Tres;

/** What a job was given, from whichever of sacct's overlapping columns the dump has. */
final class AllocationCells {
  /** Old releases leak the top bit of the number of MB, which means "per CPU". */
  private static final double PER_CPU_FLAG = 0x1p31 * Numbers.MEBIBYTE;

  private static final Pattern GRES_GPU =
      Pattern.compile("(?:^|,)gpu(?::([^,:]*[a-z][^,:]*))?(?::(\\d{1,6}))?(?=,|$)");

  private AllocationCells() {}

  /** The counts, which also help to tell whether the job started. */
  static void read(Cells cells, JobRecord.Builder job) {
    Tres allocated = cells.tres(Column.ALLOC_TRES);
    job.cores =
        Known.count(exactCount(cells, Column.NCPUS, Column.ALLOC_CPUS, allocated.get("cpu")));
    job.requestedCores =
        Known.count(
            exactCount(
                cells, Column.REQ_CPUS, Column.REQ_CPUS, cells.tres(Column.REQ_TRES).get("cpu")));
    job.tasks = Known.count(cells.count(Column.NTASKS));
    try {
      Hosts.assign(job, cells.text(Column.NODE_LIST));
    } catch (BadRecordException e) {
      throw e.in(Column.NODE_LIST.title());
    }
    double nodes = exactCount(cells, Column.NNODES, Column.ALLOC_NODES, allocated.get("node"));
    job.nodeCount = Known.first(nodes > 0 ? Known.count(nodes) : null, job.nodeCount);
  }

  /** The rest, once it is known whether and how long the job ran. */
  static void complete(Cells cells, JobRecord.Builder job) {
    Tres allocated = cells.tres(Column.ALLOC_TRES);
    Tres requested = cells.tres(Column.REQ_TRES);
    if (Boolean.FALSE.equals(job.started) && cells.layout().has(Column.ALLOC_TRES)) {
      job.cores = Known.first(job.cores, 0);
      allocated.assignGpus(job);
    } else if (!allocated.isEmpty() || !requested.isEmpty()) {
      (allocated.isEmpty() ? requested : allocated).assignGpus(job);
    }
    if (job.gpus == null || job.gpus == 0) {
      readGres(cells, job);
    }
    if (job.cores == null) {
      double cores =
          cells.wallTime(Column.CPU_TIME, Column.CPU_TIME_RAW, 1) / orNaN(job.elapsedSeconds);
      job.cores = cores >= 1 && Double.isFinite(cores) ? Known.count(Math.rint(cores)) : null;
    }
    double asked = cells.read(Column.REQ_MEM, text -> requestedMemory(text, job));
    job.memoryBytes =
        Known.first(
            allocated.memoryBytes(), asked > 0 ? Known.whole(asked) : requested.memoryBytes());
  }

  /** sacct may round a count to "1.25K", which TRES lists never do. */
  private static double exactCount(Cells cells, Column column, Column synonym, String fromTres) {
    Column given = cells.text(column).isEmpty() ? synonym : column;
    double count = cells.count(given);
    boolean rounded = cells.text(given).endsWith("K") || Double.isNaN(count);
    return rounded ? orElse(Numbers.count(fromTres), count) : count;
  }

  /** Before Slurm 21.08 it ends in "c" for each CPU or "n" for each node. */
  private static double requestedMemory(String text, JobRecord.Builder job) {
    if (Numbers.blank(text)) {
      return Double.NaN;
    }
    char per = Character.toLowerCase(text.charAt(text.length() - 1));
    boolean suffixed = per == 'c' || per == 'n' || per == '?';
    double bytes =
        Numbers.size(suffixed ? text.substring(0, text.length() - 1) : text, Numbers.MEBIBYTE);
    if (suffixed && bytes >= PER_CPU_FLAG) {
      return (bytes - PER_CPU_FLAG) * orNaN(job.cores);
    }
    return switch (per) {
      case 'c' -> bytes * orNaN(job.cores);
      case 'n' -> bytes * orNaN(job.nodeCount);
      case '?' -> Double.NaN;
      default -> bytes;
    };
  }

  /** Before Slurm 20.11: "gpu:v100:2", for the job in AllocGRES and for each node in ReqGRES. */
  private static void readGres(Cells cells, JobRecord.Builder job) {
    for (Column column : new Column[] {Column.ALLOC_GRES, Column.REQ_GRES}) {
      if (cells.text(column).isEmpty()) {
        continue;
      }
      int gpus = 0;
      Matcher gres = GRES_GPU.matcher(cells.text(column).toLowerCase(Locale.ROOT));
      while (gres.find()) {
        gpus += gres.group(2) == null ? 1 : Integer.parseInt(gres.group(2));
        job.gpuModel = gres.group(1);
      }
      if (gpus > 0) {
        job.gpus =
            Known.count(gpus * (column == Column.REQ_GRES ? orElse(orNaN(job.nodeCount), 1) : 1));
        return;
      }
    }
  }
}
