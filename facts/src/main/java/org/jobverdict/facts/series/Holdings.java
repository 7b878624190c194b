package org.jobverdict.facts.series;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.NodeShare;
import org.jobverdict.facts.text.Numbers;
import org.jspecify.annotations.Nullable;

/**
 * What a job has of each of its nodes, by its record and by what the nodes report of their size.
 */
final class Holdings {
  private static final int MOST_DIGITS = 5;

  private final JobRecord job;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private boolean exclusive;
  private @Nullable Boolean fillsAll;

  Holdings(JobRecord job) {
    this.job = job;
    Map<String, NodeShare> shares = new HashMap<>();
    job.allocation().forEach(share -> shares.put(share.node(), share));
    List<String> names =
        job.nodeList() != null
            ? job.nodes()
            : job.allocation().stream().map(NodeShare::node).toList();
    for (String name : names) {
      NodeShare unknown = new NodeShare(name, null, null, List.of(), null, null, null);
      nodes.put(name, new Node(shares.getOrDefault(name, unknown)));
    }
  }

  /** The number that a part is, or -1. */
  static int number(String part) {
    return part.length() <= MOST_DIGITS ? (int) Numbers.digits(part, 0, part.length()) : -1;
  }

  Collection<Node> nodes() {
    return nodes.values();
  }

  @Nullable Node node(String name) {
    return nodes.get(name);
  }

  void exclusive() {
    exclusive = true;
  }

  boolean isJob(String rawId) {
    return rawId.equals(job.rawId()) || rawId.equals(job.id());
  }

  /** Whether the job's cores are all that its nodes have, taking silent nodes to be alike. */
  private boolean fillsAll() {
    if (fillsAll == null) {
      List<Integer> sizes = nodes().stream().map(Node::size).filter(size -> size > 0).toList();
      long known = sizes.stream().mapToLong(size -> size).sum();
      fillsAll =
          job.cores() != null
              && (sizes.size() == nodes.size() || new HashSet<>(sizes).size() == 1)
              && known * nodes.size() == (long) job.cores() * sizes.size();
    }
    return fillsAll;
  }

  /** One node. A count of 0 cores means not known. */
  final class Node {
    final NodeShare share;
    private final Set<Integer> coreIds;
    private final BitSet cpusSeen = new BitSet();
    private final Set<String> gpusSeen = new HashSet<>();
    private int cpusReported;

    private Node(NodeShare share) {
      this.share = share;
      this.coreIds = new HashSet<>(share.coreIds());
    }

    /** Learns the node's size from a series of the node itself, whoever's cores it shows. */
    void observe(SeriesKey key, Curve curve) {
      Kind kind = Kind.of(key.name());
      if (key.name().equals(SeriesNames.NODE_CORES)) {
        cpusReported = Math.max(cpusReported, (int) Math.round(curve.max()));
      } else if (kind == Kind.CORE_SHARE && number(key.part()) >= 0) {
        cpusSeen.set(number(key.part()));
      } else if (kind.ofGpus() && !key.part().isEmpty()) {
        gpusSeen.add(key.part());
      }
      fillsAll = null;
    }

    /** As the operating system counts them. */
    int cpus() {
      return cpusReported > 0 ? cpusReported : cpusSeen.length();
    }

    /** The same, or else as the scheduler does. */
    int cpusOrSize() {
      return cpus() > 0 ? cpus() : size();
    }

    private int size() {
      return Objects.requireNonNullElse(share.nodeCores(), cpus());
    }

    private int statedCores() {
      if (share.cores() != null) {
        return share.cores();
      }
      if (!coreIds.isEmpty()) {
        return coreIds.size();
      }
      return nodes.size() == 1 && job.cores() != null ? job.cores() : 0;
    }

    int cores() {
      return statedCores() == 0 && whole() ? size() : statedCores();
    }

    /** Its own number of cores, or at least the job's. */
    boolean coresKnown() {
      return cores() > 0 || (job.cores() != null && job.cores() > 0);
    }

    /** Its cores, or else an even share of the job's, or else 1. */
    double weight() {
      if (cores() > 0) {
        return cores();
      }
      return job.cores() == null || job.cores() == 0 ? 1 : (double) job.cores() / nodes.size();
    }

    boolean whole() {
      return exclusive || (statedCores() > 0 ? statedCores() == size() : fillsAll());
    }

    /** How many series by CPU the job has here; 0 if it is not known which are its own. */
    int ownCpus() {
      if (!coreIds.isEmpty()) {
        return coreIds.size();
      }
      return whole() ? cpus() : 0;
    }

    /** Whether a series of the node can still turn out to be the job's. */
    boolean mayOwn(SeriesKey key) {
      Kind kind = Kind.of(key.name());
      if (kind.ofGpus()) {
        return key.part().isEmpty()
            || share.gpuIds().isEmpty()
            || share.gpuIds().contains(key.part());
      }
      return !kind.ofCores()
          || key.part().isEmpty()
          || coreIds.isEmpty()
          || coreIds.contains(number(key.part()));
    }

    /** For a series of the node that {@link #mayOwn} let pass. */
    boolean owns(String name, boolean ofPart) {
      Kind kind = Kind.of(name);
      if (kind.ofGpus()) {
        return gpus() > 0 && ((ofPart && !share.gpuIds().isEmpty()) || allGpus());
      }
      // These describe the node, and are charged to nobody.
      return name.equals(SeriesNames.ECC_ERRORS)
          || name.equals(SeriesNames.NODE_CORES)
          || (kind.ofCores() && ofPart && !coreIds.isEmpty())
          || whole();
    }

    /** The job's GPUs here; 0 if it has none, and -1 if that is not known. */
    int gpus() {
      if (job.hasMigSlice() || Boolean.TRUE.equals(job.sharesGpu())) {
        return 0;
      }
      if (!share.gpuIds().isEmpty()) {
        return share.gpuIds().size();
      }
      if (share.gpus() != null) {
        return share.gpus();
      }
      return job.gpus() == null || job.gpus() % nodes.size() != 0 ? -1 : job.gpus() / nodes.size();
    }

    private boolean allGpus() {
      if (share.nodeGpus() != null) {
        return gpus() == share.nodeGpus();
      }
      // Indexes begin at 0, so a missing one is a GPU that is silent.
      boolean noneSilent = gpusSeen.stream().allMatch(part -> number(part) < gpusSeen.size());
      return gpusSeen.isEmpty() ? whole() : noneSilent && gpus() == gpusSeen.size();
    }
  }
}
