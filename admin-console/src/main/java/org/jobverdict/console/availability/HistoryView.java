package org.jobverdict.console.availability;

import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.console.frame.Api;
import org.jobverdict.console.frame.Chart;
import org.jobverdict.console.frame.Items;
import org.jobverdict.console.frame.Link;
import org.jobverdict.console.frame.Page;
import org.jobverdict.console.frame.Visit;
import org.jobverdict.console.incidents.Incident;
import org.jobverdict.console.incidents.Reasons;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.service.web.Refusal;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Availability over a period.
 *
 * @param partitions those of today, for the filter
 * @param months empty for a short period
 */
public record HistoryView(
    Figures figures,
    List<Counts> partitions,
    List<Counts> counts,
    List<Figures> months,
    Items<Incident> incidents,
    List<Recurrence> recurrences,
    Items<Outage> outages,
    Reasons reasons)
    implements Page {

  public static final int MOST_CAUSES = 12;
  public static final List<Preset> PRESETS =
      List.of(
          new Preset("1", "Day"),
          new Preset("7", "Week"),
          new Preset("30", "30 days"),
          new Preset("365", "Year"),
          new Preset("all", "All"));

  /** Each point of a chart looks up every node, so a large cluster gets fewer points. */
  private static final int LOOKUPS = 100_000;

  private static final int FEWEST_STEPS = 12;
  private static final int MOST_STEPS = 180;
  private static final int MOST_BANDS = 200;
  private static final int LONGEST_BAND_NAME = 30;
  private static final int OUTAGES = 12;
  private static final Duration SEVERAL_MONTHS = Duration.ofDays(45);

  /** A period that ends now. */
  public record Preset(String days, String label) {}

  /** The incidents of one reason. */
  public record Recurrence(
      String reason,
      String group,
      String title,
      int incidents,
      @Nullable Long meanSecondsBetween,
      long meanSeconds,
      @Nullable Double nodeHoursLost,
      long jobsHit,
      long usersHit,
      double coreHoursLost) {}

  /** One node's unavailable stretch; {@code to} is null unless it was seen to end. */
  public record Outage(
      String node,
      Instant from,
      @Nullable Instant to,
      Instant seenUntil,
      boolean startSeen,
      boolean maintenance,
      @Nullable String reason) {

    public long seconds() {
      return Duration.between(from, to == null ? seenUntil : to).toSeconds();
    }
  }

  static Mono<HistoryView> of(Visit visit) {
    return Mono.defer(() -> visit.api().get(scoped(visit, "/availability"), Figures.class))
        .flatMap(figures -> of(visit, figures));
  }

  private static Mono<HistoryView> of(Visit visit, Figures figures) {
    Api api = visit.api();
    Link counts =
        NodesView.scoped(visit, "/node-counts")
            .with("from", figures.from())
            .with("to", figures.to())
            .with("step", step(figures));
    boolean several = Duration.between(figures.from(), figures.to()).compareTo(SEVERAL_MONTHS) > 0;
    return Mono.zip(
            api.all(visit.under("/partitions"), Counts.class).collectList(),
            figures.observedSeconds() == 0
                ? Mono.just(List.<Counts>of())
                : api.all(counts, Counts.class).collectList(),
            several
                ? api.all(scoped(visit, "/availability/months"), Figures.class).collectList()
                : Mono.just(List.<Figures>of()),
            api.list(incidentList(visit).with("limit", MOST_BANDS), Incident.class),
            api.all(during(visit, visit.under("/impact/reasons")), Recurrence.class).collectList(),
            api.list(scoped(visit, "/outages").with("limit", OUTAGES), Outage.class),
            Reasons.of(visit))
        .map(
            all ->
                new HistoryView(
                    figures,
                    all.getT1(),
                    all.getT2(),
                    all.getT3(),
                    all.getT4(),
                    all.getT5(),
                    all.getT6(),
                    all.getT7()));
  }

  /** Such that the last point lies just within the period, and within the API's bounds. */
  public static Duration step(Figures figures) {
    int steps =
        Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, LOOKUPS / Math.max(1, figures.nodes())));
    long millis = (Duration.between(figures.from(), figures.to()).toMillis() - 1) / steps;
    return Duration.ofMillis(Math.max(1000, Math.min(millis, Duration.ofDays(366).toMillis())));
  }

  /** The preset in force; empty if the address has its own period. */
  public static String days(Visit visit) {
    if (!visit.query("from").isEmpty() || !visit.query("to").isEmpty()) {
      return "";
    }
    return visit.query("days").isEmpty() ? "30" : visit.query("days");
  }

  /** The link with the page's period. */
  public static Link during(Visit visit, Link link) {
    String days = days(visit);
    if (days.isEmpty() || days.equals("all")) {
      return visit.passing(link, "from", "to");
    }
    if (!days.matches("[1-9]\\d{0,3}")) {
      throw Refusal.badRequest(
          "days: " + BadRecordException.quote(days) + " is not a number from 1 to 9999, or all.");
    }
    return link.with("from", visit.time(visit.now().minus(Duration.ofDays(Long.parseLong(days)))));
  }

  /** A route of the API, for the page's period and nodes. */
  public static Link scoped(Visit visit, String route) {
    return during(visit, NodesView.scoped(visit, route));
  }

  /** The incidents behind the bands, as a route and as a page. */
  public static Link incidentList(Visit visit) {
    return during(visit, visit.passing(visit.under("/incidents"), "node"))
        .with("status", "confirmed");
  }

  public Chart states(Visit visit) {
    Chart chart =
        Chart.overTime("Nodes by state", "nodes", Chart.Style.AREAS, visit.zone())
            .line("Down", "bad", times(), each(Counts::down))
            .line("Other", "warn", times(), each(Counts::other))
            .line("Allocated", "main", times(), each(Counts::allocated))
            .line("Idle", "good", times(), each(Counts::idle));
    return banded(
        counts.stream().allMatch(point -> point.unobserved() == 0)
            ? chart
            : chart.line("Not observed", "muted", times(), each(Counts::unobserved)));
  }

  public Chart unavailable(Visit visit) {
    return banded(
        Chart.overTime("Unavailable nodes", "nodes", Chart.Style.LINES, visit.zone())
            .line(
                "Down or in maintenance",
                "bad",
                times(),
                counts.stream()
                    .<@Nullable Integer>map(point -> point.observed() ? point.unavailable() : null)
                    .toList()));
  }

  public Chart byMonth(Visit visit) {
    return Chart.labelled(
            "Unavailable time by month",
            "% of observed time",
            Chart.Style.BARS,
            months.stream()
                .map(month -> YearMonth.from(month.from().atZone(visit.zone())).toString())
                .toList())
        .line(
            "Unplanned",
            "bad",
            shares(month -> month.unavailableSeconds() - month.plannedSeconds()))
        .line("Planned", "warn", shares(Figures::plannedSeconds));
  }

  private List<@Nullable Double> shares(Function<Figures, Long> seconds) {
    return months.stream()
        .<@Nullable Double>map(month -> month.ofObserved(seconds.apply(month)))
        .toList();
  }

  private Chart banded(Chart bare) {
    Chart chart = bare;
    for (Incident incident : incidents.items()) {
      String colour =
          switch (String.valueOf(incident.group())) {
            case "maintenance" -> "warn";
            case "mode-change" -> "muted";
            default -> "bad";
          };
      Instant to = incident.to();
      chart =
          chart.band(
              StringUtils.abbreviate(incident.title(), "…", LONGEST_BAND_NAME),
              colour,
              incident.from(),
              to == null ? figures.to() : to);
    }
    return chart;
  }

  private List<Long> times() {
    return counts.stream().map(point -> point.at().getEpochSecond()).toList();
  }

  private List<Integer> each(Function<Counts, Integer> count) {
    return counts.stream().map(count).toList();
  }

  @Override
  public String template() {
    return "availability/history.jte";
  }
}
