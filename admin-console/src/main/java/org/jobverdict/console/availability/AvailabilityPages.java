package org.jobverdict.console.availability;

import java.util.List;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Navigation;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import reactor.core.publisher.Mono;

/** The three tabs of Availability. */
@Controller
@RequestMapping("/clusters/{cluster}/availability")
public class AvailabilityPages {
  private static final int SNAPSHOTS = 50;

  /** The latest first. */
  public record Snapshots(Items<Snapshot> found) implements Page {
    @Override
    public String template() {
      return "availability/snapshots.jte";
    }
  }

  /** A tab with only its filters, and what is wrong with them. */
  public record Refused(String tab, List<Counts> partitions, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "availability/refused.jte";
    }
  }

  public static List<Navigation.Entry> tabs(Visit visit) {
    return List.of(
        new Navigation.Entry("Nodes", "grid-3x3-gap", NodesView.scoped(visit, "/availability")),
        new Navigation.Entry(
            "Over time", "graph-up", NodesView.scoped(visit, "/availability/history")),
        new Navigation.Entry("Snapshots", "camera", visit.under("/availability/snapshots")));
  }

  @GetMapping
  Mono<ResponseEntity<String>> nodes(Visit visit) {
    return show(visit, "Nodes", NodesView.of(visit));
  }

  @GetMapping("/history")
  Mono<ResponseEntity<String>> history(Visit visit) {
    return show(visit, "Over time", HistoryView.of(visit));
  }

  @GetMapping("/snapshots")
  Mono<ResponseEntity<String>> snapshots(Visit visit) {
    return show(
        visit,
        "Snapshots",
        visit
            .api()
            .list(
                visit
                    .passing(visit.under("/snapshots"), "from", "to", "cursor")
                    .with("limit", SNAPSHOTS),
                Snapshot.class)
            .map(Snapshots::new));
  }

  /** The API answers 404 for a partition or a node that it does not know. */
  private static Mono<ResponseEntity<String>> show(
      Visit visit, String tab, Mono<? extends Page> page) {
    return page.map(visit::show)
        .onErrorResume(
            Refusal.class,
            refusal ->
                List.of(400, 404).contains(refusal.status().value())
                    ? visit
                        .api()
                        .all(visit.under("/partitions"), Counts.class)
                        .collectList()
                        .map(partitions -> new Refused(tab, partitions, refusal.getMessage()))
                        .map(refused -> visit.show(refusal.status(), refused))
                    : Mono.error(refusal));
  }
}
