package org.jobverdict.service.slurm;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.facts.live.ControllerJob;
import org.jobverdict.facts.live.Queued;
import org.jobverdict.service.remote.SourceFault;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Believes the controller, and asks accounting only how a run ended. */
@Component
class SlurmCanceller implements Canceller, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SlurmCanceller.class);

  /**
   * The most time from the decision to the request. An instance that was frozen for longer could
   * find its attempt given up by another, and the job kept or back at work.
   */
  private static final Duration DECISION_HOLDS = Duration.ofMinutes(1);

  /** Not the pollers' clients, so that no request waits behind theirs while its check grows old. */
  private final Map<String, JobControl> clusters = new HashMap<>();

  private final Clock clock;

  /** The job is there only if it may be cancelled. */
  private record Look(Check check, @Nullable ControllerJob job) {
    Look(Status status, String detail) {
      this(new Check(status, detail), null);
    }
  }

  SlurmCanceller(Environment configuration, Clock clock) {
    this.clock = clock;
    SlurmSettings.of(configuration)
        .forEach((name, settings) -> clusters.put(name, settings.client(name)));
  }

  @Override
  public Mono<Check> check(RunIdentity run) {
    return Mono.fromSupplier(() -> look(slurm(run), run).check())
        .subscribeOn(Schedulers.boundedElastic())
        .onErrorResume(error -> Mono.just(new Check(Status.UNREACHABLE, sentence(error))));
  }

  /** It looks once more, since no request to Slurm can name a run, and slurmrestd has no filter. */
  @Override
  public Mono<Void> cancel(RunIdentity run) {
    Instant tooLate = clock.instant().plus(DECISION_HOLDS);
    return Mono.<Void>fromRunnable(
            () -> {
              JobControl slurm = slurm(run);
              Look look = look(slurm, run);
              if (look.job() == null) {
                throw new SourceFault(
                    look.check().detail().replaceFirst("\\.$", ""), "no request was sent");
              }
              if (clock.instant().isAfter(tooLate)) {
                throw new SourceFault(
                    "Over a minute has passed since the decision", "no request was sent");
              }
              slurm.cancel(look.job());
            })
        .subscribeOn(Schedulers.boundedElastic());
  }

  private JobControl slurm(RunIdentity run) {
    JobControl slurm = clusters.get(run.cluster());
    if (slurm == null) {
      throw new SourceFault(
          "The service does not follow this cluster's Slurm",
          "set " + SlurmSettings.section(run.cluster()));
    }
    return slurm;
  }

  private static Look look(JobControl slurm, RunIdentity run) {
    if (!Queued.isKey(run.id())) {
      return new Look(Status.OTHER_RUN, "The id is not that of one Slurm job.");
    }
    // By its own number a task comes without the rest of its array.
    String number =
        run.rawId() != null && run.rawId().matches("\\d{1,10}")
            ? run.rawId()
            : run.id().replaceFirst("[_+].*", "");
    ControllerJob job =
        slurm.controlled(number).stream()
            .filter(each -> each.id().equals(run.id()) || each.rawId().equals(run.id()))
            .findFirst()
            .orElse(null);
    if (job == null) {
      return forgotten(slurm, run);
    }
    if (!job.id().equals(run.id()) || !is(run, job.user(), job.submit(), job.start())) {
      return replaced(slurm, run, job);
    }
    return switch (job.state()) {
      case RUNNING -> running(slurm, job);
      // These flags hide the state beneath them, which only accounting shows.
      case COMPLETING, STAGE_OUT ->
          accounted(slurm, run)
              .filter(JobState::finished)
              .map(SlurmCanceller::ended)
              .orElse(
                  new Look(
                      Status.UNREACHABLE, "The job is ending, and Slurm does not yet say why."));
      default ->
          job.state().finished()
              ? ended(job.state())
              : new Look(Status.OTHER_RUN, "The job is " + word(job.state()) + ", not running.");
    };
  }

  private static Look running(JobControl slurm, ControllerJob job) {
    // Slurm ends all parts with the first, and with any under whole_hetjob. And scancel, once it
    // has a filter, reads 7+1 as 7.
    String obstacle =
        job.heterogeneous()
            ? "The job is part of a heterogeneous job, whose other parts could end with it."
            : slurm.obstacle(job);
    return obstacle == null
        ? new Look(new Check(Status.SAME_RUN, "Slurm confirms that the same run goes on."), job)
        : new Look(Status.OTHER_RUN, obstacle);
  }

  private static Look replaced(JobControl slurm, RunIdentity run, ControllerJob job) {
    if (accounted(slurm, run).equals(Optional.of(JobState.CANCELLED))) {
      return ended(JobState.CANCELLED);
    }
    return new Look(
        Status.OTHER_RUN,
        job.user().equals(run.user())
            ? "The id now stands for another run: job %s, submitted at %s and %s."
                .formatted(job.id(), job.submit(), word(job.state()))
            : "The id now stands for a job of another user.");
  }

  private static Look forgotten(JobControl slurm, RunIdentity run) {
    JobState state = accounted(slurm, run).orElse(null);
    if (state == null) {
      return new Look(Status.ENDED, "Neither the controller nor accounting knows the run.");
    }
    return state.finished()
        ? ended(state)
        : new Look(
            Status.UNREACHABLE,
            "Accounting has no end for the run, yet the controller has no job.");
  }

  private static Optional<JobState> accounted(JobControl slurm, RunIdentity run) {
    return slurm.jobs(List.of(run.id())).jobs().stream()
        .filter(job -> job.id().equals(run.id()) && is(run, job.user(), job.submit(), job.start()))
        .findFirst()
        .map(JobRecord::state);
  }

  private static boolean is(
      RunIdentity run, @Nullable String user, @Nullable Instant submit, @Nullable Instant start) {
    return run.user().equals(user)
        && run.start().equals(start)
        && (run.submit() == null || run.submit().equals(submit));
  }

  private static Look ended(JobState state) {
    return state == JobState.CANCELLED
        ? new Look(Status.CANCELLED, "Slurm shows the run as cancelled.")
        : new Look(Status.ENDED, "The run ended as " + state + ".");
  }

  private static String word(JobState state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private static String sentence(Throwable error) {
    if (error instanceof SourceFault) {
      return String.valueOf(error.getMessage());
    }
    LOG.error("Slurm could not be asked about a run", error);
    return "Slurm could not be asked; the service's log says why.";
  }

  @Override
  public void close() {
    clusters.values().forEach(JobControl::close);
  }
}
