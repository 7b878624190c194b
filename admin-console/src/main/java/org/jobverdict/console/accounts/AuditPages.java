package org.jobverdict.console.accounts;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

/** Who changed what. */
@Controller
public class AuditPages {
  private static final int PAGE = 50;

  /** One change. */
  public record Entry(Instant time, String actor, String action, String subject, String detail) {}

  /** The route is the API's, with the page's filters. */
  public record Audit(Items<Entry> entries, Link route, boolean filtered, @Nullable String error)
      implements Page {
    @Override
    public String template() {
      return "accounts/audit.jte";
    }

    public List<String> actions() {
      return entries.items().stream().map(Entry::action).distinct().sorted().toList();
    }
  }

  @GetMapping("/settings/audit")
  Mono<ResponseEntity<String>> list(Visit visit) {
    // A bad filter is answered without asking the API, which would have refused the role.
    if (!visit.admin()) {
      throw new Refusal(HttpStatus.FORBIDDEN, "The audit log is for administrators.");
    }
    boolean filtered = Stream.of("action", "from", "to").anyMatch(f -> !visit.query(f).isEmpty());
    Link all = Link.to("/audit");
    return visit.orAgain(
        Mono.defer(
            () -> {
              Link route =
                  all.with("action", visit.query("action"))
                      .with("from", midnight(visit, "from", 0))
                      .with("to", midnight(visit, "to", 1));
              return visit
                  .api()
                  .list(visit.passing(route, "cursor").with("limit", PAGE), Entry.class)
                  .map(entries -> visit.show(new Audit(entries, route, filtered, null)));
            }),
        refusal ->
            Mono.just(new Audit(new Items<>(List.of(), null), all, true, refusal.getMessage())));
  }

  /** In the zone of the page's times, where the API would take a day as one of UTC. */
  private static @Nullable Instant midnight(Visit visit, String name, int daysLater) {
    String day = visit.query(name);
    try {
      return day.isEmpty()
          ? null
          : LocalDate.parse(day).atStartOfDay(visit.zone()).plusDays(daysLater).toInstant();
    } catch (DateTimeException e) {
      throw Refusal.badRequest("\"" + name + "\" must be a day such as 2026-03-02.");
    }
  }
}
