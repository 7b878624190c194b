package org.jobverdict.console.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.frame.Words;
import org.jobverdict.facts.job.JobState;
import org.jobverdict.rules.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * A page of jobs.
 *
 * @param filters the parameters that the API was asked with, without those for paging
 * @param error why the API refused them, if it did
 */
public record JobList(
    MultiValueMap<String, String> filters, Items<Row> jobs, @Nullable String error)
    implements Page {
  /** The filters that have a field. The API's others come from links. */
  private static final Set<String> FIELDS =
      Set.of("user", "account", "partition", "outcome", "conclusion", "tag", "from", "to", "sort");

  /** As much of a verdict as the list shows. */
  public record Row(
      String id,
      @Nullable String name,
      @Nullable String user,
      @Nullable JobState state,
      @Nullable Instant submit,
      @Nullable Instant start,
      @Nullable Instant end,
      @Nullable Long elapsedSeconds,
      @Nullable Integer cores,
      @Nullable Integer gpus,
      Verdict.Usage usage,
      List<String> atMost,
      String outcome,
      @Nullable String conclusion,
      List<Titled> conclusions,
      List<String> tags,
      List<Taken> actions,
      Verdict.Waste waste) {
    /** The title of the main conclusion; empty without one. */
    public String problem() {
      return conclusions.stream()
          .filter(each -> each.id().equals(conclusion))
          .map(Titled::title)
          .findFirst()
          .orElse("");
    }

    /** Its end, or for an unfinished job since when it has run or waited. */
    public String when(Visit visit) {
      if (state != null && !state.finished()) {
        Instant since = state.running() ? start : submit;
        return since == null ? Words.UNKNOWN : "since " + visit.time(since);
      }
      return visit.time(
          end == null && start != null && elapsedSeconds != null
              ? start.plusSeconds(elapsedSeconds)
              : end);
    }

    public boolean had(String action) {
      return actions.stream().anyMatch(each -> each.kind().equals(action));
    }

    public String size() {
      return (cores == null ? Words.UNKNOWN : Words.count(cores, "core"))
          + (hasGpus() ? ", " + Words.count(requireNonNull(gpus), "GPU") : "");
    }

    public boolean hasGpus() {
      return gpus != null && gpus > 0;
    }

    public String use(String metric, @Nullable Double percent) {
      boolean bound = percent != null && percent > 0 && atMost.contains(metric);
      return (bound ? "≤\u00a0" : "") + Words.percent(percent);
    }
  }

  /** A conclusion that matched. */
  public record Titled(String id, String title) {}

  /** A warning or cancellation. */
  public record Taken(String kind) {}

  /** One value of a filter in force. */
  public record Filter(String name, String value) {}

  @Override
  public String template() {
    return "jobs/list.jte";
  }

  /** What the field of a filter holds. */
  public String value(String name) {
    return requireNonNullElse(filters.getFirst(name), "");
  }

  /** The filters that the form has to carry along: those without a field, and repeated ones. */
  public List<Filter> unseen() {
    return filters.entrySet().stream()
        .flatMap(
            each ->
                each.getValue().stream()
                    .skip(FIELDS.contains(each.getKey()) ? 1 : 0)
                    .map(value -> new Filter(each.getKey(), value)))
        .toList();
  }

  public Link without(Visit visit, Filter filter) {
    Link link = visit.under("/jobs").plus(filters, filters.keySet()).with(filter.name(), null);
    for (String value : filters.getOrDefault(filter.name(), List.of())) {
      link = value.equals(filter.value()) ? link : link.plus(filter.name(), value);
    }
    return link;
  }

  public Link csv(Visit visit) {
    return visit.under("/jobs").plus(filters, filters.keySet()).with("format", "csv");
  }

  /** To suggest in the form, since only administrators may read the rules. */
  public List<Titled> conclusionsSeen() {
    return jobs.items().stream()
        .filter(row -> row.conclusion() != null)
        .map(row -> new Titled(requireNonNull(row.conclusion()), row.problem()))
        .distinct()
        .toList();
  }

  public List<String> tagsSeen() {
    return jobs.items().stream().flatMap(row -> row.tags().stream()).distinct().sorted().toList();
  }

  /** Counting all that match would take as long as reading them. */
  public String count(Visit visit) {
    String count = Words.count(jobs.items().size(), "job");
    if (jobs.next() != null) {
      return count + " on this page, and more follow";
    }
    return visit.query("cursor").isEmpty() ? count : count + " on this last page";
  }
}
