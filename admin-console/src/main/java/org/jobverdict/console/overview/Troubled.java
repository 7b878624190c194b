package org.jobverdict.console.overview;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Running jobs that are inefficient, or that a policy has warned. A job that fell idle late is only
 * the latter, as its verdict is that of its whole run.
 *
 * @param more whether there are inefficient ones beyond these
 */
public record Troubled(List<Entry> entries, boolean more) {
  private static final int SHOWN = 4;
  private static final int ACTIONS = 100;
  private static final int LOOKED_UP = 10;
  private static final Duration NEWS = Duration.ofDays(7);

  /** A verdict. */
  public record Job(
      String id,
      @Nullable Instant submit,
      @Nullable String user,
      @Nullable String name,
      @Nullable String state,
      @Nullable Long elapsedSeconds,
      @Nullable String conclusion,
      List<Conclusion> conclusions) {}

  /** One that matched. */
  public record Conclusion(String id, String title) {}

  /** A step of a policy. */
  public record Action(
      String job,
      @Nullable Instant submit,
      String kind,
      boolean rehearsal,
      Instant time,
      @Nullable Evidence evidence) {
    boolean concerns(Job run) {
      return job.equals(run.id()) && Objects.equals(submit, run.submit());
    }

    /** Whether the policy still holds the problem against the job. */
    boolean stands() {
      return !kind.equals("recovery") && !kind.equals("keep");
    }
  }

  /** What the job's last stretch showed. */
  public record Evidence(@Nullable String title) {}

  /** A job, with the latest step that any policy took. */
  public record Entry(Job job, @Nullable Action action) {
    public String problem() {
      Evidence evidence = action == null ? null : action.evidence();
      String recent = evidence == null ? null : evidence.title();
      return job.conclusions().stream()
          .filter(each -> each.id().equals(job.conclusion()))
          .map(Conclusion::title)
          .findFirst()
          .orElse(recent == null ? "" : recent);
    }

    /** Empty if there is nothing to tell. */
    public String step() {
      if (action == null) {
        return "";
      }
      return switch (action.kind()) {
        case "warning" -> action.rehearsal() ? "would be warned" : "warned";
        case "cancellation" -> action.rehearsal() ? "would be cancelled" : "cancelled";
        case "refusal" -> "action held back";
        case "keep" -> "kept";
        default -> "";
      };
    }
  }

  static Mono<Troubled> read(Visit visit) {
    return Mono.zip(
            visit
                .api()
                .list(
                    visit
                        .under("/jobs")
                        .with("state", "RUNNING")
                        .with("outcome", "inefficient")
                        .with("sort", "waste")
                        .with("limit", SHOWN),
                    Job.class),
            visit.api().list(visit.under("/actions").with("limit", ACTIONS), Action.class))
        .flatMap(
            both ->
                warned(visit, both.getT2().items())
                    .map(warned -> of(warned, both.getT1(), both.getT2().items())));
  }

  /** The actions come newest first. */
  private static Mono<List<Job>> warned(Visit visit, List<Action> actions) {
    return Flux.fromIterable(actions)
        .distinct(Action::job)
        .filter(action -> action.stands() && action.time().isAfter(visit.now().minus(NEWS)))
        .take(LOOKED_UP)
        .flatMapSequential(
            action ->
                visit
                    .api()
                    .find(
                        visit.under("/jobs/{}", action.job()).with("submit", action.submit()),
                        Job.class),
            2)
        .filter(job -> "RUNNING".equals(job.state()))
        .collectList();
  }

  private static Troubled of(List<Job> warned, Items<Job> inefficient, List<Action> actions) {
    List<Job> jobs = new ArrayList<>(warned);
    inefficient.items().stream()
        .filter(job -> warned.stream().noneMatch(other -> other.id().equals(job.id())))
        .forEach(jobs::add);
    return new Troubled(
        jobs.stream()
            .map(
                job ->
                    new Entry(
                        job,
                        actions.stream()
                            .filter(action -> action.concerns(job))
                            .findFirst()
                            .orElse(null)))
            .toList(),
        inefficient.next() != null);
  }
}
