package org.jobverdict.service.digests;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
      String cluster,
      @JsonUnwrapped Waste waste,
      List<Problem> problems,
      List<Habit.Found> habits) {}

  record Waste(long jobs, long inefficientJobs, double wasteCoreHours, double wasteGpuHours) {}

  /** The jobs with one conclusion. The rest is of the one that wasted the most. */
  record Problem(
      String id,
      String title,
      @JsonUnwrapped Waste waste,
      String job,
      @Nullable String name,
      String advice,
      @Nullable String link) {}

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
    List<Map<String, Habit.Found>> found =
        habits.entrySet().stream()
            .map(each -> each.getKey().among(each.getValue(), settings))
            .toList();
    Map<String, Section> sections = new TreeMap<>();
    users.forEach(
        (user, totals) -> {
          List<Habit.Found> own =
              found.stream()
                  .filter(each -> each.containsKey(user))
                  .map(each -> each.get(user))
                  .toList();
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
    JobRecord job = run.job();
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
        run.id(),
        job.name() == null ? null : StringUtils.abbreviate(job.name(), 100),
        conclusion.path("advice").asString(""),
        links.job(cluster, run.id(), job.submit()));
  }
}
