package org.jobverdict.service.disputes;

import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.access.Allow;
import org.jobverdict.service.access.Caller;
import org.jobverdict.service.access.Role;
import org.jobverdict.service.audit.AuditLog;
import org.jobverdict.service.clusters.Clusters;
import org.jobverdict.service.jobs.StaleJobs;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.jobs.StoredRuns;
import org.jobverdict.service.web.Answers;
import org.jobverdict.service.web.Listing;
import org.jobverdict.service.web.NewestFirst;
import org.jobverdict.service.web.Parameters;
import org.jobverdict.service.web.Period;
import org.jobverdict.service.web.Query;
import org.jobverdict.service.web.RecordListings;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping("/api/v1/clusters/{cluster}")
@Tag(name = "Disputes")
class DisputeRoutes {
  private static final int MAX_TEXT = 4000;
  private static final String LIST = "status job " + Listing.PARAMETERS;

  private final Disputes disputes;
  private final Clusters clusters;
  private final StoredRuns runs;
  private final StaleJobs stale;
  private final AuditLog audit;
  private final Listing<Dispute> listing;

  record Objection(@Schema(requiredMode = REQUIRED) @Nullable String comment) {}

  @Schema(name = "DisputeAnswer")
  record Answer(@Nullable String answer) {}

  /** For an accepted dispute, {@code test} is the body that makes its job a test of the rule. */
  record Decision(@JsonUnwrapped Dispute dispute, @Nullable TestOffer test) {}

  record TestOffer(
      String cluster, String job, @Nullable Instant submit, String rule, boolean matches) {}

  DisputeRoutes(
      Disputes disputes,
      Clusters clusters,
      StoredRuns runs,
      StaleJobs stale,
      AuditLog audit,
      JsonMapper json) {
    this.disputes = disputes;
    this.clusters = clusters;
    this.runs = runs;
    this.stale = stale;
    this.audit = audit;
    this.listing = RecordListings.of(json, Dispute.class);
  }

  @PostMapping("/jobs/{id}/disputes")
  @Allow({Role.SUPPORT, Role.USER})
  @ResponseStatus(HttpStatus.CREATED)
  @Operation(summary = "Contests the verdict of one's own job")
  @Parameters("submit")
  Mono<Dispute> open(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody Objection objection,
      Caller caller,
      ServerHttpRequest request) {
    Query query = Query.of(request, "submit");
    String comment = checked("comment", objection.comment());
    if (comment == null) {
      throw Refusal.unprocessable("comment is missing; say why the verdict is wrong.");
    }
    Mono<Dispute> work =
        clusters.locked(
            cluster,
            locked ->
                runs.require(caller, cluster, id, Period.time(query, "submit", locked.zone()))
                    .delayUntil(run -> checkContestable(cluster, run, caller))
                    .flatMap(run -> disputes.open(cluster, run, caller.name(), comment)));
    return audit.recording(caller.name(), work, dispute -> change("disputes.open", dispute));
  }

  @GetMapping("/disputes")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "Disputes, newest first")
  @Parameters(LIST)
  @Answers(Dispute.class)
  Mono<ResponseEntity<Flux<byte[]>>> list(
      @PathVariable String cluster, Caller caller, ServerHttpRequest request) {
    Query query = Query.of(request, LIST);
    String status = query.choiceOrEmpty("status", Dispute.OPEN, Dispute.ACCEPTED, Dispute.REJECTED);
    String job = query.textOrEmpty("job");
    NewestFirst<Dispute> source =
        new NewestFirst<>(
            Dispute::id, (id, limit) -> disputes.below(caller, cluster, status, job, id, limit));
    return clusters.require(cluster).then(listing.answer(request, query, source));
  }

  @GetMapping("/disputes/{id}")
  @Allow({Role.SUPPORT, Role.PORTAL, Role.USER})
  @Operation(summary = "One dispute")
  Mono<Dispute> get(@PathVariable String cluster, @PathVariable String id, Caller caller) {
    return disputes.require(caller, cluster, id);
  }

  @PostMapping("/disputes/{id}/accept")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Accepts a dispute, which excuses its job at once")
  Mono<Decision> accept(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody(required = false) @Nullable Answer answer,
      Caller caller) {
    return decide(cluster, id, Dispute.ACCEPTED, answer, caller)
        .map(
            dispute ->
                new Decision(
                    dispute,
                    new TestOffer(
                        cluster, dispute.job(), dispute.submit(), dispute.conclusion(), false)));
  }

  @PostMapping("/disputes/{id}/reject")
  @Allow(Role.SUPPORT)
  @Operation(summary = "Rejects a dispute, also one that was accepted")
  Mono<Decision> reject(
      @PathVariable String cluster,
      @PathVariable String id,
      @RequestBody(required = false) @Nullable Answer answer,
      Caller caller) {
    return decide(cluster, id, Dispute.REJECTED, answer, caller)
        .map(dispute -> new Decision(dispute, null));
  }

  private Mono<Dispute> decide(
      String cluster, String id, String status, @Nullable Answer answer, Caller caller) {
    String words = checked("answer", answer == null ? null : answer.answer());
    Mono<Dispute> work =
        clusters.locked(
            cluster,
            locked ->
                disputes
                    .require(caller, cluster, id)
                    .flatMap(dispute -> disputes.decide(dispute, status, caller.name(), words))
                    .delayUntil(dispute -> stale.judgeNow(locked, List.of(dispute.job()))));
    return audit.recording(
        caller.name(),
        work,
        dispute ->
            change(
                status.equals(Dispute.ACCEPTED) ? "disputes.accept" : "disputes.reject", dispute));
  }

  private Mono<Void> checkContestable(String cluster, StoredRun run, Caller caller) {
    JobRecord job = run.job();
    // An account's leader sees its jobs, but they are not theirs.
    if (caller.user() != null && !caller.user().equals(job.user())) {
      throw new Refusal(HttpStatus.FORBIDDEN, "Only the owner of a job can dispute its verdict.");
    }
    if (!run.outcome().equals(Outcome.INEFFICIENT.word())) {
      throw Refusal.conflict("The job is " + run.outcome() + ", so there is nothing to dispute.");
    }
    return disputes
        .ofJobs(cluster, List.of(job), Dispute.OPEN)
        .filter(open -> open.concerns(job))
        .flatMap(
            open ->
                Mono.<Void>error(
                    Refusal.conflict("Dispute " + open.id() + " about this job is still open.")))
        .then();
  }

  private static @Nullable String checked(String field, @Nullable String text) {
    if (text != null && text.length() > MAX_TEXT) {
      throw Refusal.unprocessable(field + " is longer than " + MAX_TEXT + " characters.");
    }
    return text == null || text.isBlank() ? null : text.strip();
  }

  private static AuditLog.Change change(String action, Dispute dispute) {
    return new AuditLog.Change(
        action,
        dispute.id(),
        "Job %s on %s, judged %s"
            .formatted(dispute.job(), dispute.cluster(), dispute.conclusion()));
  }
}
