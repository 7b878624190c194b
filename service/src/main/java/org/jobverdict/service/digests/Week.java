package org.jobverdict.service.digests;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.StringUtils;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.rules.verdict.Outcome;
import org.jobverdict.service.jobs.StoredRun;
import org.jobverdict.service.mail.Links;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * One cluster's jobs of a week, added up by user. It grows with users, not jobs. Not thread-safe.
 */
final class Week {
  private final String cluster;
  private final DigestSettings settings;
  private final Links links;
  private final Map<String, Totals> users = new TreeMap<>();
  private final Map<String, Map<String, Totals>> conclusions = new HashMap<>();
  private final Map<Habit, Map<String, Habit.Tally>> habits = new EnumMap<>(Habit.class);
  private final Totals all = new Totals();
  private long leftOut;

  /** One cluster's part of a user's digest. */
  record Section(
      String cluster, @JsonUnwrapped Waste waste, List<Problem> problems, List<Habitual> habits) {}

  record Waste(long jobs, long inefficientJobs, double wasteCoreHours, double wasteGpuHours) {
    /** In words, since Mustache cannot leave out a zero; empty if both are. */
    @JsonProperty
    String idle() {
      StringJoiner words = new StringJoiner(" and ");
      if (wasteCoreHours > 0) {
        words.add(plain(wasteCoreHours) + " core-hours");
      }
      if (wasteGpuHours > 0) {
        words.add(plain(wasteGpuHours) + " GPU-hours");
      }
      return words.toString();
    }

    private static String plain(double hours) {
      return BigDecimal.valueOf(hours).stripTrailingZeros().toPlainString();
    }
  }

  record Example(String job, @Nullable String name, @Nullable String link) {}

  /** The jobs with one conclusion. The rest is of the one that wasted the most. */
  record Problem(
      String id,
      String title,
      @JsonUnwrapped Waste waste,
      String advice,
      @JsonUnwrapped Example example) {}

  record Habitual(@JsonUnwrapped Habit.Found found, @JsonUnwrapped Example example) {}

  record Waster(String name, @JsonUnwrapped Waste waste, String title) {}

  /** For administrators. */
  record Report(
      @JsonUnwrapped Waste waste, long leftOutJobs, List<Waster> byCores, List<Waster> byGpus) {}

  private static final class Totals {
    private static final Comparator<Run> WASTE =
        Comparator.comparingDouble(Run::wasteGpuHours).thenComparingDouble(Run::wasteCoreHours);

    private long jobs;
    private long inefficient;
    private double coreHours;
    private double gpuHours;
    private @Nullable Run worst;

    void add(Run run) {
      jobs++;
      if (run.is(Outcome.INEFFICIENT)) {
        inefficient++;
        coreHours += run.wasteCoreHours();
        gpuHours += run.wasteGpuHours();
        worst = worst == null || WASTE.compare(run, worst) > 0 ? run : worst;
      }
    }

    Waste waste() {
      return new Waste(jobs, inefficient, tenths(coreHours), tenths(gpuHours));
    }
  }

  Week(String cluster, DigestSettings settings, Links links) {
    this.cluster = cluster;
    this.settings = settings;
    this.links = links;
  }

  void add(Run run) {
    if (run.troubled() || run.is(Outcome.EXCUSED)) {
      leftOut++;
      return;
    }
    all.add(run);
    users.computeIfAbsent(run.user(), user -> new Totals()).add(run);
    if (run.is(Outcome.INEFFICIENT)) {
      conclusions
          .computeIfAbsent(run.user(), user -> new TreeMap<>())
          .computeIfAbsent(Objects.requireNonNull(run.stored().conclusion()), id -> new Totals())
          .add(run);
    }
    Supplier<JobRecord> record = SingletonSupplier.of(run.stored()::job)::obtain;
    for (Habit habit : Habit.values()) {
      Map<String, Habit.Tally> tallies = habits.computeIfAbsent(habit, each -> new HashMap<>());
      habit.count(
          tallies.computeIfAbsent(run.user(), user -> new Habit.Tally()), run, record, settings);
    }
  }

  /** By user, for those who reach a floor or have a habit. */
  Map<String, Section> sections() {
    Map<String, List<Habitual>> found = new HashMap<>();
    habits.forEach(
        (habit, tallies) ->
            habit
                .among(tallies, settings)
                .forEach(
                    (user, had) -> {
                      Run run = Objects.requireNonNull(tallies.get(user)).example();
                      found
                          .computeIfAbsent(user, each -> new ArrayList<>())
                          .add(new Habitual(had, example(run.stored())));
                    }));
    Map<String, Section> sections = new TreeMap<>();
    users.forEach(
        (user, totals) -> {
          List<Habitual> own = found.getOrDefault(user, List.of());
          if (!own.isEmpty()
              || reaches(totals.coreHours, settings.floorCoreHours())
              || reaches(totals.gpuHours, settings.floorGpuHours())) {
            sections.put(user, new Section(cluster, totals.waste(), problems(user), own));
          }
        });
    return sections;
  }

  /** Null if no waste is known. */
  @Nullable Report report() {
    return all.coreHours + all.gpuHours == 0
        ? null
        : new Report(
            all.waste(),
            leftOut,
            largest(totals -> totals.coreHours),
            largest(totals -> totals.gpuHours));
  }

  static double tenths(double value) {
    return Math.rint(value * 10) / 10;
  }

  private static boolean reaches(double hours, double floor) {
    return hours > 0 && hours >= floor;
  }

  private List<Waster> largest(ToDoubleFunction<Totals> hours) {
    return users.entrySet().stream()
        .filter(user -> hours.applyAsDouble(user.getValue()) > 0)
        .sorted(Comparator.comparingDouble(user -> -hours.applyAsDouble(user.getValue())))
        .limit(settings.listed())
        .map(
            user -> {
              Totals main =
                  Collections.max(
                      conclusions.getOrDefault(user.getKey(), Map.of()).values(),
                      Comparator.comparingDouble(hours));
              return new Waster(user.getKey(), user.getValue().waste(), problem(main).title());
            })
        .toList();
  }

  private List<Problem> problems(String user) {
    return conclusions.getOrDefault(user, Map.of()).values().stream()
        .sorted(
            Comparator.comparingDouble((Totals each) -> -each.gpuHours)
                .thenComparingDouble(each -> -each.coreHours))
        .limit(settings.listed())
        .map(this::problem)
        .toList();
  }

  private Problem problem(Totals totals) {
    StoredRun run = Objects.requireNonNull(totals.worst).stored();
    JsonNode conclusion =
        JsonMapper.shared()
            .readTree(run.verdictJson())
            .path("conclusions")
            .valueStream()
            .filter(each -> each.path("id").asString().equals(run.conclusion()))
            .findFirst()
            .orElseThrow();
    return new Problem(
        conclusion.path("id").asString(),
        conclusion.path("title").asString(),
        totals.waste(),
        conclusion.path("advice").asString(""),
        example(run));
  }

  private Example example(StoredRun run) {
    JobRecord job = run.job();
    // On one line, so that it cannot pass for the mail's own words.
    return new Example(
        run.id(),
        job.name() == null
            ? null
            : StringUtils.abbreviate(StringUtils.normalizeSpace(job.name()), 100),
        links.job(cluster, run.id(), job.submit()));
  }
}
