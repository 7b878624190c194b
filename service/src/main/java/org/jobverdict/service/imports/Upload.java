package org.jobverdict.service.imports;

import java.util.ArrayList;
import java.util.List;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** One job file from a client, and what was wrong with it. */
final class Upload {
  private static final int MAX_LISTED = 100;
  private static final int BATCH_IDS = 8000;

  /** Keeps a batch of very wide jobs, whose verdicts name every node, within memory. */
  private static final int BATCH_NODES = 100_000;

  /** Long texts fill a batch too. */
  private static final int CHARACTERS_OF_A_NODE = 40;

  private final JobReader reader;
  private final List<ImportProblem> problems = new ArrayList<>();
  private final List<ImportProblem> warnings = new ArrayList<>();
  private long rejected;

  /** Line 0 is the file as a whole. */
  record ImportProblem(long line, String message) {}

  private record Batch(List<JobRecord> jobs, int next) {}

  Upload(ReadOptions options) {
    reader = new JobReader(options, this::note);
  }

  JobReader reader() {
    return reader;
  }

  long rejected() {
    return rejected;
  }

  /** The first errors. */
  List<ImportProblem> problems() {
    return problems;
  }

  List<ImportProblem> warnings() {
    return warnings;
  }

  /** Its jobs in order, folded only as they are asked for. No batch is empty. */
  Flux<List<JobRecord>> batches() {
    return batch(0)
        .expand(batch -> batch.next() < reader.table().size() ? batch(batch.next()) : Mono.empty())
        .map(Batch::jobs)
        .filter(jobs -> !jobs.isEmpty());
  }

  private Mono<Batch> batch(int from) {
    return Mono.fromSupplier(
            () -> {
              JobTable table = reader.table();
              List<JobRecord> jobs = new ArrayList<>();
              long nodes = 0;
              int index = from;
              while (index < Math.min(table.size(), from + BATCH_IDS) && nodes < BATCH_NODES) {
                for (JobRecord job : table.runs(index++)) {
                  jobs.add(job);
                  nodes += job.nodeList() == null ? 0 : HostList.count(job.nodeList());
                  nodes += characters(job) / CHARACTERS_OF_A_NODE;
                }
              }
              return new Batch(jobs, index);
            })
        .subscribeOn(Schedulers.parallel());
  }

  private static long characters(JobRecord job) {
    return length(job.name()) + length(job.commandLine()) + length(job.script());
  }

  private static long length(@Nullable String text) {
    return text == null ? 0 : text.length();
  }

  private void note(ReadProblem problem) {
    boolean error = problem.severity() == ReadProblem.Severity.ERROR;
    rejected += error ? 1 : 0;
    List<ImportProblem> list = error ? problems : warnings;
    if (list.size() < MAX_LISTED) {
      list.add(new ImportProblem(problem.line(), asParameters(problem.message())));
    }
  }

  /** The readers name the command line's flags. */
  static String asParameters(String message) {
    return message
        .replace("--date-order dmy or mdy", "dateOrder=dmy or mdy")
        .replace("--columns", "columns=");
  }
}
