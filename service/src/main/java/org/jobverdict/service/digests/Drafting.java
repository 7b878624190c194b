package org.jobverdict.service.digests;

import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jobverdict.rules.stats.Measure;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.service.clusters.Cluster;
import org.jobverdict.service.database.Cells;
import org.jobverdict.service.digests.DigestSettings.Slot;
import org.jobverdict.service.stats.Stats;
import org.springframework.r2dbc.core.DatabaseClient;
import org.springframework.r2dbc.core.DatabaseClient.GenericExecuteSpec;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.json.JsonMapper;

/** Works out a cluster's mail for a period, and changes nothing. */
@Component
class Drafting {
  private final DatabaseClient database;
  private final Weeks weeks;
  private final Stats stats;
  private final DigestHolds holds;

  Drafting(DatabaseClient database, Weeks weeks, Stats stats, DigestHolds holds) {
    this.database = database;
    this.weeks = weeks;
    this.stats = stats;
    this.holds = holds;
  }

  /** The users' digests, and then the administrators' report. */
  Mono<List<Draft>> ofWeek(String cluster, Slot slot, DigestSettings settings) {
    return knownSince(cluster)
        .flatMap(
            since -> {
              boolean history = !since.isBefore(slot.to());
              // A week that is all history is worked out nonetheless, for trying thresholds on it.
              Instant from = history ? slot.from() : ObjectUtils.max(since, slot.from());
              return mailed(DigestTemplates.WEEKLY, "", slot)
                  .zipWhen(
                      mailed -> weeks.of(cluster, from, slot.to(), settings),
                      (mailed, week) -> {
                        List<Draft> drafts = new ArrayList<>();
                        week.sections()
                            .forEach(
                                (user, section) ->
                                    drafts.add(
                                        new Draft(
                                                DigestTemplates.WEEKLY,
                                                cluster,
                                                user,
                                                from,
                                                slot.to(),
                                                null,
                                                weekValues(
                                                    Map.of("clusters", List.of(section)),
                                                    slot,
                                                    settings.timezone()))
                                            .unless(settings.exemptUsers().contains(user), "exempt")
                                            .unless(mailed.contains(user), "mailed")));
                        Week.Report report = week.report();
                        if (report != null) {
                          drafts.add(
                              new Draft(
                                  DigestTemplates.WASTE,
                                  cluster,
                                  null,
                                  from,
                                  slot.to(),
                                  null,
                                  weekValues(report, slot, settings.timezone())));
                        }
                        return drafts.stream()
                            .map(draft -> draft.unless(history, "history"))
                            .toList();
                      });
            });
  }

  Mono<List<Draft>> ofMonth(Cluster cluster, Slot slot, DigestSettings settings) {
    String name = cluster.name();
    YearMonth month = YearMonth.from(slot.from().atZone(cluster.zone()));
    return Mono.zip(
            knownSince(name),
            users(database.sql("select user_name from opt_out")),
            mailed(DigestTemplates.MONTHLY, name, slot),
            holds.awaitingDecision(name, slot.from(), slot.to()))
        .flatMap(
            known ->
                stats
                    .users(name, month, "", Integer.MAX_VALUE)
                    .publishOn(Schedulers.parallel())
                    .map(
                        stat ->
                            new Draft(
                                    DigestTemplates.MONTHLY,
                                    name,
                                    stat.name(),
                                    slot.from(),
                                    slot.to(),
                                    null,
                                    monthValues(stat))
                                .unless(!known.getT1().isBefore(slot.to()), "history")
                                .unless(settings.exemptUsers().contains(stat.name()), "exempt")
                                .unless(known.getT2().contains(stat.name()), "opted-out")
                                .unless(known.getT3().contains(stat.name()), "mailed")
                                .unless(known.getT4().contains(stat.name()), Draft.UNDECIDED))
                    .collectList());
  }

  static Map<String, Object> weekValues(Object figures, Slot slot, ZoneId zone) {
    Map<String, Object> values = values(figures);
    values.put("firstDay", LocalDate.ofInstant(slot.from(), zone).toString());
    values.put("lastDay", LocalDate.ofInstant(slot.to().minusSeconds(1), zone).toString());
    return values;
  }

  /** The UserStat's own fields, with fractions to one decimal, and its times in hours too. */
  static Map<String, Object> monthValues(MonthlyStat stat) {
    Map<String, Object> values =
        values(
            JsonMapper.shared()
                .readTree(
                    stat.row()
                        .decimal("coreHours", stat.stat().hours(Sum.CPU_SECONDS))
                        .decimal("gpuHours", stat.stat().hours(Sum.GPU_SECONDS))
                        .json()));
    values.replaceAll(
        (name, value) -> value instanceof Double fraction ? Week.tenths(fraction) : value);
    // Mustache cannot tell a zero from a figure that is not known.
    values.put("cpuJudged", stat.stat().efficientPercent(Measure.CPU_TIME) != null);
    values.put("gpuJudged", stat.stat().efficientPercent(Measure.GPU_TIME) != null);
    return values;
  }

  static Map<String, Object> values(Object figures) {
    return JsonMapper.shared()
        .convertValue(figures, new TypeReference<LinkedHashMap<String, Object>>() {});
  }

  private Mono<Instant> knownSince(String cluster) {
    return database
        .sql("select known_since from cluster where name = :cluster")
        .bind("cluster", cluster)
        .map(row -> Cells.time(row, "known_since"))
        .one();
  }

  /**
   * Those with a mail about any of that time, so that a new day or zone mails nobody twice. An
   * empty cluster means any.
   */
  private Mono<Set<String>> mailed(String template, String cluster, Slot slot) {
    // The margin is for the hours by which a new zone makes neighbouring periods overlap.
    return users(
        database
            .sql(
                """
            select user_name from digest where template = :template and :cluster in ('', cluster)
              and period_to > cast(:from as timestamptz) + interval '26 hours' and period_to < cast(:to as timestamptz) + interval '26 hours'
            """)
            .bind("template", template)
            .bind("cluster", cluster)
            .bind("from", slot.from())
            .bind("to", slot.to()));
  }

  private static Mono<Set<String>> users(GenericExecuteSpec select) {
    return select.map(row -> Cells.text(row, "user_name")).all().collect(Collectors.toSet());
  }
}
