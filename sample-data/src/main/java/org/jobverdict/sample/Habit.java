package org.jobverdict.sample;

import static org.jobverdict.sample.Workload.Launch.MPI;
import static org.jobverdict.sample.Workload.Launch.SALLOC;
import static org.jobverdict.sample.Workload.Launch.SCRIPT;
import static org.jobverdict.sample.Workload.kind;

import java.util.Arrays;
import java.util.List;

/** One kind of work in the demo's year, and the numbers of the users who submit it. */
record Habit(Workload work, Shape shape, List<Integer> users) {
  /** How a job's use is spread over its allocation and its time. */
  enum Shape {
    EVEN,
    /** The first cores do all the work. */
    PACKED,
    /** Only the first GPU works. */
    ONE_GPU,
    /** It stops working half-way, and does not end. */
    HANGS,
    /** Its memory grows steadily. */
    LEAKS
  }

  static final Habit UNUSED_GPUS =
      even(
          kind(2, SCRIPT, "train-tensorflow").cores(8).gpus(2, 0, 0).cpu(20, 60).hours(8, 40),
          4,
          4,
          11);
  static final Habit IDLE_SESSION =
      even(kind(2, SALLOC, "interactive").cores(8, 16).cpu(0.05, 0.4).hours(3, 8), 9, 15);
  static final Habit SERIAL =
      of(
          Shape.PACKED,
          kind(3, SCRIPT, "analysis", "matlab-fit").cores(32).cpu(2.9, 3.1).hours(8, 48),
          7,
          7,
          13);
  static final Habit WAITING_SOLVER =
      even(kind(2, MPI, "mesh-solver").nodes(4).cores(64).cpu(14, 27).hours(4, 20), 12, 17);
  static final Habit SIMULATION =
      even(
          kind(17, MPI, "gromacs-md", "vasp-relax", "lammps-melt", "cp2k-water")
              .nodes(9)
              .cores(64)
              .hours(9, 46),
          1,
          2,
          5,
          8,
          14);
  static final Habit TRAINING =
      even(
          kind(12, SCRIPT, "train-pytorch", "alphafold", "finetune")
              .cores(4, 8)
              .gpus(1, 55, 97)
              .cpu(62, 95)
              .hours(4, 46),
          4,
          4,
          10,
          11,
          16);

  static final List<Habit> SOUND =
      List.of(
          SIMULATION,
          TRAINING,
          even(
              kind(6, MPI, "wrf-forecast", "openfoam-duct")
                  .nodes(6)
                  .cores(64)
                  .cpu(70, 94)
                  .hours(4, 30),
              3,
              12,
              17),
          even(kind(2, MPI, "namd-equil").nodes(2).cores(64).hours(10, 24).state("TIMEOUT"), 2, 14),
          even(
              kind(13, SCRIPT, "align-reads", "blastp", "fit-model")
                  .cores(8, 16, 32)
                  .cpu(66, 97)
                  .hours(1, 30),
              4,
              6,
              7,
              13,
              18),
          even(
              kind(9, SCRIPT, "postprocess", "monte-carlo", "convert").hours(0.1, 4),
              1,
              3,
              4,
              9,
              15,
              18),
          even(
              kind(12, SCRIPT, "torchrun-large")
                  .cores(16, 32)
                  .gpus(4, 62, 96)
                  .cpu(55, 90)
                  .hours(20, 47),
              10,
              16,
              16,
              4),
          even(kind(3, SALLOC, "interactive").cores(2, 4).cpu(35, 80).hours(0.3, 3), 9, 15, 6),
          even(kind(2, SCRIPT, "check-input").seconds(12, 50), 1, 5, 13),
          even(kind(2, SCRIPT, "fit-model").cores(8).hours(0.2, 4).state("CANCELLED"), 6, 7),
          of(
              Shape.LEAKS,
              kind(1, SCRIPT, "assemble").cores(16).cpu(70, 90).hours(3, 20).state("OUT_OF_MEMORY"),
              6,
              18),
          of(
              Shape.ONE_GPU,
              kind(1, SCRIPT, "train-pytorch").cores(8).gpus(2, 40, 48).cpu(62, 80).hours(5, 24),
              11,
              4));

  static final List<Habit> WASTEFUL =
      List.of(
          UNUSED_GPUS,
          IDLE_SESSION,
          SERIAL,
          WAITING_SOLVER,
          even(
              kind(2, SCRIPT, "jupyter").cores(8).gpus(1, 0.2, 4).cpu(0.5, 4).hours(4, 12),
              4,
              9,
              11),
          even(
              kind(3, SCRIPT, "run", "test").cores(4, 16).cpu(1, 8).seconds(2, 8).state("FAILED"),
              4,
              8,
              13,
              15),
          even(kind(1, SCRIPT, "train-ddp").cores(1).gpus(4, 4, 14).hours(4, 20), 4, 10),
          even(
              kind(3, SCRIPT, "inference").cores(4).gpus(1, 6, 26).cpu(25, 70).hours(3, 30),
              4,
              11,
              16),
          of(
              Shape.PACKED,
              kind(3, SCRIPT, "call-variants").cores(16, 32).cpu(24, 62).hours(4, 24),
              6,
              7,
              18),
          of(
              Shape.HANGS,
              kind(1, MPI, "coupled-run").cores(64).cpu(60, 84).hours(10, 24).state("TIMEOUT"),
              3,
              17));

  private static Habit even(Workload.Builder work, Integer... users) {
    return of(Shape.EVEN, work, users);
  }

  private static Habit of(Shape shape, Workload.Builder work, Integer... users) {
    return new Habit(work.build(), shape, Arrays.asList(users));
  }

  String partition() {
    if (work.gpus() > 0) {
      return "gpu";
    }
    return work.seconds().high() <= 8 * 3600 ? "short" : "cpu";
  }
}
