package org.jobverdict.sample;

import static org.jobverdict.sample.Workload.Launch.ARRAY;
import static org.jobverdict.sample.Workload.Launch.MPI;
import static org.jobverdict.sample.Workload.Launch.SALLOC;
import static org.jobverdict.sample.Workload.Launch.SCRIPT;
import static org.jobverdict.sample.Workload.Monitoring.NOTHING;
import static org.jobverdict.sample.Workload.Monitoring.SUMMARY;
import static org.jobverdict.sample.Workload.kind;

import java.util.List;
import java.util.stream.Stream;

/** What the invented cluster's users run. These describe behaviour; verdicts come from rules. */
final class Workloads {
  static final List<Workload> ALL =
      Stream.of(healthy(), wasteful(), unmeasured())
          .flatMap(List::stream)
          .map(Workload.Builder::build)
          .toList();

  private Workloads() {}

  private static List<Workload.Builder> healthy() {
    return List.of(
        kind(16, MPI, "gromacs-md", "vasp-relax", "lammps-melt", "openfoam-duct")
            .nodes(4)
            .cores(64),
        kind(3, MPI, "wrf-forecast", "cp2k-water").nodes(2).cores(64).monitoring(SUMMARY),
        kind(18, SCRIPT, "align-reads", "assemble", "fit-model").cores(8, 16, 32).cpu(78, 97),
        kind(14, SCRIPT, "postprocess", "monte-carlo", "convert").seconds(300, 30_000),
        kind(5, ARRAY, "sweep", "bootstrap").seconds(600, 14_400),
        kind(8, SCRIPT, "train-pytorch", "finetune").cores(4, 8).gpus(1, 72, 99).cpu(62, 95),
        kind(4, SCRIPT, "train-large").cores(16).gpus(4, 70, 96).cpu(62, 90).monitoring(SUMMARY),
        kind(2, SALLOC, "interactive").cores(2, 4).cpu(35, 80).hours(0.3, 3),
        kind(2, MPI, "namd-equil").nodes(2).cores(64).state("TIMEOUT"),
        kind(1, SCRIPT, "assemble").cores(16).cpu(70, 90).hours(0.3, 2).state("OUT_OF_MEMORY"),
        kind(2, SCRIPT, "fit-model").cores(8).hours(0.2, 4).state("CANCELLED by 1000"));
  }

  private static List<Workload.Builder> wasteful() {
    return List.of(
        kind(1, SALLOC, "interactive").cores(8, 16).cpu(0.01, 0.2).hours(4, 10),
        kind(1, SCRIPT, "jupyter").cores(8).gpus(1, 0, 3).cpu(0.5, 3).hours(6, 12),
        kind(3, SCRIPT, "run", "test").cores(4, 16).cpu(1, 8).seconds(1, 6).state("FAILED"),
        kind(1, SCRIPT, "train-ddp").cores(1).gpus(4, 6, 14).hours(4, 12),
        kind(1, SCRIPT, "train-tensorflow").cores(8).gpus(2, 0, 0).cpu(40, 70).hours(10, 30),
        kind(2, SCRIPT, "inference").cores(4).gpus(1, 7, 15).cpu(25, 60).hours(3, 20),
        kind(2, SCRIPT, "analysis", "simulate").cores(32).cpu(2.9, 3.1).hours(6, 40),
        kind(1, MPI, "coupled-run").nodes(2).cores(64).cpu(0.01, 0.1).hours(6, 20).state("TIMEOUT"),
        kind(1, MPI, "mesh-solver").nodes(2).cores(64).cpu(12, 25).hours(4, 16),
        kind(2, SCRIPT, "call-variants").cores(16, 32).cpu(32, 42).hours(4, 24),
        kind(1, MPI, "ocean-model").cores(64).cpu(1, 2).state("NODE_FAIL").monitoring(SUMMARY));
  }

  private static List<Workload.Builder> unmeasured() {
    return List.of(
        kind(3, SCRIPT, "check-input").seconds(12, 50),
        kind(1, SCRIPT, "fit-model").cores(16).hours(1, 6).state("NODE_FAIL").monitoring(NOTHING),
        kind(2, MPI, "gromacs-md").cores(64).hours(1, 8).state("RUNNING").monitoring(NOTHING),
        kind(2, MPI, "vasp-relax").cores(64).state("PENDING").monitoring(NOTHING));
  }
}
