package org.jobverdict.service.digests;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jobverdict.rules.stats.MonthlyStat;
import org.jobverdict.rules.stats.Scope;
import org.jobverdict.rules.stats.Sum;
import org.jobverdict.rules.stats.UserStat;
import org.jobverdict.service.mail.Template;
import org.jobverdict.service.mail.TemplateSet;
import org.springframework.stereotype.Component;

/** The default texts, with examples of the same records as real mail. */
@Component
class DigestTemplates implements TemplateSet {
  static final String WEEKLY = "digest";
  static final String MONTHLY = "monthly-stats";
  static final String WASTE = "waste-report";
  static final String SUGGESTIONS = "suggestions";

  private static final String SITE = "https://jobverdict.example.org";

  @Override
  public List<Template> templates() {
    Instant monday = Instant.parse("2026-03-09T00:00:00Z");
    var week = new DigestSettings.Slot(monday.minus(Duration.ofDays(7)), monday, monday, monday);
    Week.Waste waste = new Week.Waste(40, 12, 168, 48);
    String title = "The GPUs were not used";
    var job = new Week.Example("4711_3", "train", SITE + "/clusters/demo/jobs/4711_3");
    String advice = "Check that the program was built for GPUs.";
    Week.Section section =
        new Week.Section(
            "demo",
            waste,
            List.of(new Week.Problem("no-gpu-use", title, waste, advice, job)),
            List.of(new Week.Habitual(Habit.GPU_IDLE_HOURS.found(48, 0, 12), job)));
    List<Week.Waster> wasters = List.of(new Week.Waster("u1", waste, title));
    var suggested =
        new Announcements.Suggested(
            7,
            "5 nodes went down together",
            "mass-node-failure",
            "critical",
            "2026-03-09 10:00 UTC",
            "cn01, cn02, cn03, cn04, cn05",
            SITE + "/api/v1/clusters/demo/incidents/7");
    Map<String, Object> month =
        Drafting.monthValues(
            new MonthlyStat(
                Scope.USER,
                "demo",
                "u1",
                YearMonth.of(2026, 3),
                UserStat.of(DigestTemplates::example)));
    month.put("optOutLink", SITE + OptOutPage.PATH + "?secret=example");
    return List.of(
        Template.resource(
            WEEKLY,
            "A user's inefficient jobs of a week",
            Drafting.weekValues(Map.of("clusters", List.of(section)), week, ZoneOffset.UTC)),
        Template.resource(MONTHLY, "A user's statistics of a month", month),
        Template.resource(
            WASTE,
            "For administrators: a week's largest waste",
            Drafting.weekValues(new Week.Report(waste, 3, wasters, wasters), week, ZoneOffset.UTC)),
        Template.resource(
            SUGGESTIONS,
            "For administrators: new suggestions of incidents",
            Drafting.values(new Announcements.News(1, null, List.of(suggested)))));
  }

  /** Four jobs of 8 cores and 10 hours, of which one was idle. */
  private static BigDecimal example(Sum sum) {
    return BigDecimal.valueOf(
        switch (sum) {
          case JOBS, JUDGED_JOBS -> 4;
          case EFFICIENT_JOBS -> 3;
          case INEFFICIENT_JOBS, LOW_CPU_JOBS -> 1;
          case CPU_CORES, JUDGED_CPU_CORES -> 32;
          case INEFFICIENT_CPU_CORES -> 8;
          case CPU_SECONDS, JUDGED_CPU_SECONDS -> 320 * 3600;
          case INEFFICIENT_CPU_SECONDS -> 80 * 3600;
          case WASTE_CORE_HOURS -> 80;
          default -> 0;
        });
  }
}
