package org.jobverdict.facts.live;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.Known;
import org.jobverdict.facts.job.LaunchMode;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.text.Numbers;
import org.jspecify.annotations.Nullable;

/** Where the controller has put a running job. */
public record Placement(Instant submit, boolean batch, @Nullable String command, List<Part> parts) {

  /**
   * The job's part of one node.
   *
   * @param cores in Slurm's own numbering, socket by socket; empty if not known
   * @param gres such as {@code gpu:a100:1(IDX:2)}
   * @param size null if not known
   */
  public record Part(
      String node, Set<Integer> cores, long memoryMebibytes, String gres, @Nullable NodeSize size) {
    public Part {
      cores = Set.copyOf(cores);
    }

    static Part of(
        String node,
        Map<String, NodeSize> sizes,
        Function<NodeSize, Set<Integer>> cores,
        long memoryMebibytes,
        String gres) {
      NodeSize size = sizes.get(node);
      Set<Integer> own = size == null ? Set.of() : cores.apply(size);
      boolean fit = size != null && own.stream().allMatch(core -> core >= 0 && core < size.cores());
      return new Part(node, fit ? own : Set.of(), memoryMebibytes, gres, size);
    }

    private int cpus() {
      return size == null ? 0 : (int) ((long) cores.size() * size.cpus() / size.cores());
    }
  }

  public Placement {
    parts = List.copyOf(parts);
  }

  /** Whether it is about this run, and not about a later one or a text that only looks like it. */
  public boolean describes(JobRecord run) {
    return submit.equals(run.submit())
        && parts.size() == run.nodes().size()
        && parts.stream().map(Part::node).collect(Collectors.toSet()).containsAll(run.nodes());
  }

  /** The run, with what this adds. */
  public JobRecord addTo(JobRecord run, CoreNumbering numbering) {
    // Slurm marks whole cores even where jobs get single threads; then the sum is too large.
    boolean wholeCores =
        run.cores() != null && run.cores() == parts.stream().mapToInt(Part::cpus).sum();
    Integer onlyNode = parts.size() == 1 ? run.cores() : null;
    List<NodeShare> shares = new ArrayList<>();
    for (Part part : parts) {
      NodeSize size = part.size();
      Gres gres = Gres.parse(part.gres());
      boolean known = wholeCores && !part.cores().isEmpty();
      // Slurm numbers MIG slices, and monitoring the cards that they are cut from.
      boolean sliced = JobRecord.namesMigSlice(size == null ? part.gres() : size.gres());
      shares.add(
          new NodeShare(
              part.node(),
              known ? Integer.valueOf(part.cpus()) : onlyNode,
              gres.gpus(),
              sliced ? List.of() : gres.gpuIds(),
              part.memoryMebibytes() > 0
                  ? Known.whole((double) part.memoryMebibytes() * Numbers.MEBIBYTE)
                  : null,
              size == null ? null : size.cpus(),
              size == null ? null : Gres.parse(size.gres()).gpus(),
              known && size != null ? numbering.cpus(part.cores(), size) : List.of(),
              size == null ? null : size.threadsPerCore()));
    }
    JobRecord.Builder placed = run.toBuilder();
    placed.allocation = shares;
    placed.launchMode = batch ? LaunchMode.BATCH : LaunchMode.INTERACTIVE;
    placed.commandLine = Known.first(run.commandLine(), command);
    return placed.build();
  }
}
