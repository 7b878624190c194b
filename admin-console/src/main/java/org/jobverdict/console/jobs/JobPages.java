package org.jobverdict.console.jobs;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.ExplainedAction;
import org.jobverdict.rules.verdict.Explanation;
import org.jobverdict.rules.verdict.ExplanationJson;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** A job's page, and what its owner can do there. */
@Controller
@RequestMapping("/clusters/{cluster}/jobs/{id}")
class JobPages {
  private static final int MOST_RELATED = 50;

  private final Grafana grafana;

  JobPages(Grafana grafana) {
    this.grafana = grafana;
  }

  @GetMapping
  Mono<ResponseEntity<String>> job(Visit visit, @PathVariable String id) {
    return page(visit, id, null)
        .map(visit::show)
        .onErrorResume(
            Refusal.class,
            refusal ->
                refusal.status() == HttpStatus.NOT_FOUND && visit.query("submit").isEmpty()
                    ? parts(visit, id).switchIfEmpty(Mono.error(refusal))
                    : Mono.error(refusal));
  }

  @PostMapping("/disputes")
  Mono<ResponseEntity<String>> dispute(Visit visit, @PathVariable String id) {
    return change(
        visit,
        id,
        visit.passing(visit.under("/jobs/{}/disputes", id), "submit"),
        Map.of("comment", visit.field("comment")),
        "The dispute is sent. The staff's answer will show on this page.");
  }

  @PostMapping("/keep")
  Mono<ResponseEntity<String>> keep(Visit visit, @PathVariable String id) {
    return change(visit, id, visit.under("/jobs/{}/keep", id), null, "The job is kept.");
  }

  private Mono<ResponseEntity<String>> change(
      Visit visit, String id, Link route, @Nullable Object body, String note) {
    return visit.orAgain(
        visit
            .api()
            .send(HttpMethod.POST, route, body)
            .map(answer -> visit.done(note, visit.passing(visit.under("/jobs/{}", id), "submit"))),
        refusal -> page(visit, id, refusal.getMessage()));
  }

  /** The number of an array, or a raw id, is no job's id, but the list finds what it means. */
  private static Mono<ResponseEntity<String>> parts(Visit visit, String id) {
    Link search = Places.jobs(visit, "id", id);
    return visit
        .api()
        .list(search.with("limit", 1), JobList.Row.class)
        .filter(found -> !found.items().isEmpty())
        .map(found -> visit.redirect(search));
  }

  private Mono<JobPage> page(Visit visit, String id, @Nullable String error) {
    return visit
        .api()
        .get(visit.passing(visit.under("/jobs/{}/explanation/full", id), "submit"), JsonNode.class)
        .flatMap(
            json ->
                page(visit, ExplanationJson.read(json), ExplanationJson.readActions(json), error));
  }

  private Mono<JobPage> page(
      Visit visit, Explanation explanation, List<ExplainedAction> actions, @Nullable String error) {
    Api api = visit.api();
    JobRecord job = explanation.verdict().job();
    Mono<JobPage.Keeping> keeping =
        !actions.isEmpty() && job.unfinished() && JobPage.actsFor(visit, job)
            ? api.get(visit.under("/jobs/{}/keep", job.id()), JobPage.Keeping.class)
            : Mono.just(JobPage.Keeping.NOT_ASKED);
    return Mono.zip(
            api.get(JobPage.under(visit, job, "/metrics"), Measured.class),
            api.list(
                visit.under("/disputes").with("job", job.id()).with("limit", MOST_RELATED),
                Dispute.class),
            api.list(
                Places.jobs(visit, "id", job.id()).with("limit", MOST_RELATED), JobList.Row.class),
            keeping)
        .map(
            parts ->
                new JobPage(
                    explanation,
                    actions,
                    parts.getT1(),
                    parts.getT2().items().stream().filter(each -> each.concerns(job)).toList(),
                    parts.getT3().items().stream().filter(run -> isOtherRun(run, job)).toList(),
                    parts.getT4(),
                    grafana.link(job),
                    error));
  }

  private static boolean isOtherRun(JobList.Row run, JobRecord job) {
    return run.id().equals(job.id()) && run.submit() != null && !run.submit().equals(job.submit());
  }
}
