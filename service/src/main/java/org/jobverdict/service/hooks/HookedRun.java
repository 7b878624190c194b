package org.jobverdict.service.hooks;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jobverdict.facts.job.HostList;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.service.jobs.ReportedRuns;
import org.jspecify.annotations.Nullable;

/** The controller's prolog of one run, and its epilog if that has come. */
record HookedRun(JobEvent prolog, @Nullable JobEvent epilog) {
  /** A node's prolog may run at the job's first step there, and by another clock. */
  private static final Duration SKEW = Duration.ofHours(1);

  /** From the events of one raw id, in any order. An epilog alone makes no run. */
  static List<HookedRun> all(List<JobEvent> events) {
    List<HookedRun> runs = new ArrayList<>();
    List<JobEvent> ordered = new ArrayList<>(events);
    ordered.removeIf(event -> !event.ofController());
    ordered.sort(
        Comparator.comparing(JobEvent::at)
            .thenComparing(JobEvent::restarts)
            .thenComparing(JobEvent::ending));
    for (JobEvent event : ordered) {
      HookedRun last = runs.isEmpty() ? null : runs.get(runs.size() - 1);
      boolean open = last != null && last.epilog == null && last.couldBe(event);
      if (last != null && open && event.ending()) {
        runs.set(runs.size() - 1, new HookedRun(last.prolog, event));
      } else if (!event.ending()
          // A controller that restarts runs the prologs again that it had not seen end.
          && !(last != null && open && last.prolog.restarts() == event.restarts())) {
        runs.add(new HookedRun(event, null));
      }
    }
    return runs;
  }

  private boolean couldBe(JobEvent event) {
    int later = event.restarts() - prolog.restarts();
    return event.id().equals(prolog.id())
        && Objects.equals(event.user(), prolog.user())
        && (later == 0 || (later == 1 && Objects.equals(event.nodeList(), prolog.nodeList())));
  }

  int nodeCount() {
    return prolog.nodeList() == null ? 0 : HostList.count(prolog.nodeList());
  }

  /** The events are those of the raw id; the nodes' prologs among them give the GPUs. */
  JobRecord record(String cluster, List<JobEvent> events) {
    JobRecord.Builder job = JobRecord.builder(cluster, prolog.id());
    job.rawId = prolog.rawId();
    job.user = prolog.user();
    job.account = prolog.account();
    job.partition = prolog.partition();
    job.name = prolog.name();
    job.nodeList = prolog.nodeList();
    if (job.nodeList != null) {
      job.allocation = shares(HostList.expand(job.nodeList), events);
      job.nodeCount = job.allocation.size();
      job.cores = total(job.allocation.stream().map(NodeShare::cores).toList());
      job.gpus = total(job.allocation.stream().map(NodeShare::gpus).toList());
    }
    return ReportedRuns.of(job, prolog.at(), epilog == null ? null : epilog.at());
  }

  private List<NodeShare> shares(List<String> nodes, List<JobEvent> events) {
    Instant last = epilog == null ? Instant.MAX : epilog.at().plus(SKEW);
    Map<String, List<String>> gpus = new HashMap<>();
    events.stream()
        .filter(event -> !event.ofController() && event.restarts() == prolog.restarts())
        .filter(event -> event.at().isAfter(prolog.at().minus(SKEW)) && event.at().isBefore(last))
        .forEach(event -> gpus.put(event.node(), event.gpuIds()));
    List<NodeShare> shares = new ArrayList<>();
    for (String node : nodes) {
      List<String> ids = gpus.get(node);
      shares.add(
          new NodeShare(
              node,
              prolog.cores().isEmpty() ? null : prolog.cores().get(shares.size()),
              ids == null ? null : ids.size(),
              ids == null ? List.of() : ids,
              null,
              null,
              null));
    }
    return shares;
  }

  private static @Nullable Integer total(List<@Nullable Integer> parts) {
    int total = 0;
    for (Integer part : parts) {
      if (part == null) {
        return null;
      }
      total += part;
    }
    return total;
  }
}
