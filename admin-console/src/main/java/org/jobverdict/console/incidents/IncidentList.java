package org.jobverdict.console.incidents;

import java.util.List;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The incidents that the filters select.
 *
 * @param waiting the latest suggestions, which head the list while it is not filtered
 * @param error why the filters were refused
 */
public record IncidentList(
    Reasons reasons, Items<Incident> waiting, Items<Incident> found, @Nullable String error)
    implements Page {

  private static final String[] FILTERS = {"status", "reason", "node", "from", "to"};
  private static final Items<Incident> NONE = new Items<>(List.of(), null);
  private static final int SUGGESTIONS = 5;
  private static final int PAGE = 50;

  static Mono<IncidentList> of(Visit visit, Reasons reasons) {
    Link all = visit.under("/incidents");
    Mono<Items<Incident>> waiting =
        filtered(visit) || !visit.query("cursor").isEmpty()
            ? Mono.just(NONE)
            : visit
                .api()
                .list(all.with("status", "suggested").with("limit", SUGGESTIONS), Incident.class);
    Link page = visit.passing(selecting(visit, all), "cursor").with("limit", PAGE);
    return Mono.zip(waiting, visit.api().list(page, Incident.class))
        .map(both -> new IncidentList(reasons, both.getT1(), both.getT2(), null));
  }

  static IncidentList refused(Reasons reasons, @Nullable String error) {
    return new IncidentList(reasons, NONE, NONE, error);
  }

  public static boolean filtered(Visit visit) {
    return !visit.passing(Link.to(""), FILTERS).toString().isEmpty();
  }

  public static String status(Visit visit) {
    return visit.query("status").isEmpty() ? "confirmed" : visit.query("status");
  }

  public static Link csv(Visit visit) {
    return selecting(visit, visit.under("/impact/incidents")).with("format", "csv");
  }

  private static Link selecting(Visit visit, Link route) {
    return visit.passing(route, FILTERS).with("status", status(visit));
  }

  @Override
  public String template() {
    return "incidents/list.jte";
  }
}
