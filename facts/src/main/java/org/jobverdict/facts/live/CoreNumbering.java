package org.jobverdict.facts.live;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * How the operating system numbers a node's CPUs. Slurm counts cores socket by socket, and only the
 * node's own daemon knows what the system calls them, so the site has to say.
 */
public enum CoreNumbering {
  UNKNOWN,
  /** Socket by socket, with the threads of a core side by side. */
  THREADS_ADJACENT,
  /** The first thread of every core, socket by socket, and then the second. */
  THREADS_LAST,
  /** Like that, but the sockets take turns. */
  SOCKETS_ALTERNATE;

  /** The system's numbers for all threads of Slurm's cores, in order; empty if unknown. */
  List<Integer> cpus(Collection<Integer> cores, NodeSize node) {
    List<Integer> cpus = new ArrayList<>();
    for (int core : cores) {
      int socket = core / node.coresPerSocket();
      int inTurn = core % node.coresPerSocket() * node.sockets() + socket;
      for (int thread = 0; thread < node.threadsPerCore(); thread++) {
        switch (this) {
          case THREADS_ADJACENT -> cpus.add(core * node.threadsPerCore() + thread);
          case THREADS_LAST -> cpus.add(thread * node.cores() + core);
          case SOCKETS_ALTERNATE -> cpus.add(thread * node.cores() + inTurn);
          case UNKNOWN -> {}
        }
      }
    }
    return cpus.stream().sorted().toList();
  }
}
