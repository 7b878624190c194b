package org.jobverdict.console.jobs;

import java.util.List;
import java.util.Map;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import reactor.core.publisher.Mono;

/** The queue of disputes, and the decisions of the staff. */
@Controller
public class DisputePages {
  private static final int PAGE = 25;

  /**
   * A page of disputes.
   *
   * @param status that of the disputes shown, or "all"
   * @param refused the id of the dispute whose decision met the error; empty for none
   */
  public record Disputes(
      String status, Items<Dispute> disputes, String refused, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "jobs/disputes.jte";
    }

    /** Carries this page's filters, so that the decision leads back here. */
    public Link decision(Visit visit, Dispute dispute, String verb) {
      return filtered(visit, visit.under("/disputes/{}/{}", dispute.id(), verb));
    }

    public Link withStatus(Visit visit, String other) {
      return visit.passing(visit.under("/disputes"), "job").with("status", other);
    }
  }

  @GetMapping("/clusters/{cluster}/disputes")
  Mono<ResponseEntity<String>> list(Visit visit) {
    return visit.orAgain(
        page(visit, "", null).map(visit::show),
        refusal ->
            Mono.just(new Disputes("", new Items<>(List.of(), null), "", refusal.getMessage())));
  }

  @PostMapping("/clusters/{cluster}/disputes/{id}/{verb:accept|reject}")
  Mono<ResponseEntity<String>> decide(
      Visit visit, @PathVariable String id, @PathVariable String verb) {
    return visit.orAgain(
        visit
            .api()
            .send(
                HttpMethod.POST,
                visit.under("/disputes/{}/{}", id, verb),
                Map.of("answer", visit.field("answer")),
                Dispute.class)
            .map(
                dispute ->
                    visit.done(
                        "The dispute about job %s is %s."
                            .formatted(dispute.job(), dispute.status()),
                        filtered(visit, visit.under("/disputes")))),
        refusal -> page(visit, id, refusal.getMessage()));
  }

  private static Link filtered(Visit visit, Link link) {
    return visit.passing(link, "status", "job", "cursor");
  }

  private static Mono<Disputes> page(Visit visit, String refused, @Nullable String error) {
    String usual = visit.staff() && visit.query("job").isEmpty() ? "open" : "all";
    String status = visit.query("status").isEmpty() ? usual : visit.query("status");
    Link route =
        filtered(visit, visit.under("/disputes"))
            .with("status", status.equals("all") ? null : status)
            .with("limit", PAGE);
    return visit
        .api()
        .list(route, Dispute.class)
        .map(disputes -> new Disputes(status, disputes, refused, error));
  }
}
