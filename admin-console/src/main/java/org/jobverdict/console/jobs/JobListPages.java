package org.jobverdict.console.jobs;

import java.util.List;
import java.util.Set;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Visit;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import reactor.core.publisher.Mono;

/** The list of jobs, and the search by id. */
@Controller
class JobListPages {
  private static final int PAGE = 50;
  private static final Set<String> NO_FILTERS = Set.of("cursor", "limit", "format");

  @GetMapping("/clusters/{cluster}/jobs")
  Mono<ResponseEntity<String>> list(Visit visit) {
    MultiValueMap<String, String> filters = filters(visit);
    Link route =
        visit
            .passing(visit.under("/jobs").plus(filters, filters.keySet()), "cursor")
            .with("limit", PAGE);
    boolean search = filters.keySet().equals(Set.of("id")) && visit.query("cursor").isEmpty();
    return visit.orAgain(
        visit
            .api()
            .list(route, JobList.Row.class)
            .map(
                jobs -> {
                  if (search && jobs.items().size() == 1 && jobs.next() == null) {
                    JobList.Row only = jobs.items().get(0);
                    return visit.redirect(Places.job(visit, only.id(), only.submit()));
                  }
                  return visit.show(new JobList(filters, jobs, null));
                }),
        refusal ->
            Mono.just(new JobList(filters, new Items<>(List.of(), null), refusal.getMessage())));
  }

  /** Unknown names go along, so that the API refuses a misspelt filter. */
  private static MultiValueMap<String, String> filters(Visit visit) {
    MultiValueMap<String, String> filters = new LinkedMultiValueMap<>();
    visit
        .exchange()
        .getRequest()
        .getQueryParams()
        .forEach(
            (name, values) ->
                values.stream()
                    .filter(
                        value -> value != null && !value.isBlank() && !NO_FILTERS.contains(name))
                    .forEach(value -> filters.add(name, value.strip())));
    return filters;
  }
}
