package org.jobverdict.console.overview;

import java.util.List;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

/** A cluster at a glance. */
@Controller
public class OverviewPages {
  /** One month of the cluster's statistics. */
  public record Month(String month, @Nullable Double efficientJobsPercent) {}

  /** Oldest month first. */
  public record Overview(List<Month> months) implements Page {
    @Override
    public String template() {
      return "overview/overview.jte";
    }

    public Chart efficiency() {
      return Chart.labelled(
              "Efficient jobs", "%", Chart.Style.BARS, months.stream().map(Month::month).toList())
          .line("Jobs", "good", months.stream().map(Month::efficientJobsPercent).toList());
    }
  }

  @GetMapping("/")
  ResponseEntity<String> home(Visit visit) {
    return visit.cluster() == null
        ? visit.show(new Overview(List.of()))
        : visit.redirect(visit.under(visit.staff() ? "" : "/jobs"));
  }

  @GetMapping("/clusters/{cluster}")
  Mono<ResponseEntity<String>> overview(Visit visit) {
    return visit
        .api()
        .all(visit.under("/stats"), Month.class)
        .collectList()
        .map(Overview::new)
        .map(visit::show);
  }
}
