package org.jobverdict.service.metrics;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.service.series.SeriesSource;
import org.jobverdict.service.web.Period;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads a job's series for a chart, a page of nodes at a time. */
@Component
class Charts {
  private static final int MOST_NODES = 64;
  private static final int MOST_LINES = 256;

  /** Of the series of cores that are read for one page. */
  private static final int MOST_CORES = 2048;

  private final Sources sources;

  /** One curve. Its four lists are of one length, and a gap is an absent point. */
  @Schema(name = "SeriesLine")
  record Line(
      String node,
      @Nullable String part,
      String source,
      int stepSeconds,
      List<Long> seconds,
      List<Double> mean,
      List<Double> min,
      List<Double> max) {}

  /**
   * The lines of some nodes.
   *
   * @param next what to skip for more nodes; null if there are none
   */
  @Schema(name = "SeriesPage")
  record Page(
      String name,
      String by,
      @Nullable Instant from,
      @Nullable Instant to,
      List<String> failedSources,
      List<Line> items,
      @Nullable Integer next) {}

  Charts(Sources sources) {
    this.sources = sources;
  }

  Mono<Page> draw(JobRecord job, Period period, Chart chart) {
    Run whole = Run.of(job);
    Run run = whole == null ? null : whole.within(period.start(), period.end());
    Set<String> wanted = Set.copyOf(chart.nodes());
    List<String> all = job.nodes();
    List<String> left =
        all.stream()
            .filter(node -> wanted.isEmpty() || wanted.contains(node))
            .skip(chart.skipped())
            .toList();
    if (run == null || run.seconds() < 1 || left.isEmpty()) {
      return Mono.just(new Page(chart.name(), chart.by(), null, null, List.of(), List.of(), null));
    }
    int coresOfNode = Math.max(1, requireNonNullElse(job.cores(), 1) / all.size());
    int room = (chart.by().equals("core") ? MOST_LINES : MOST_CORES) / coresOfNode;
    List<String> nodes =
        left.subList(0, Math.min(left.size(), Math.max(1, Math.min(MOST_NODES, room))));
    List<Turn> turns = sources.turns(job.cluster());
    return Flux.fromIterable(turns)
        .flatMapSequential(turn -> turn.ask(() -> lines(turn.source(), run, nodes, chart)))
        .collectList()
        .delayUntil(answers -> sources.report(job.cluster(), turns))
        .map(
            answers -> {
              List<Line> lines = new ArrayList<>();
              int taken = 0;
              for (String node : nodes) {
                List<Line> its = fullest(answers, node);
                if (taken > 0 && lines.size() + its.size() > MOST_LINES) {
                  break;
                }
                lines.addAll(its);
                taken++;
              }
              Integer next = taken < left.size() ? chart.skipped() + taken : null;
              return new Page(
                  chart.name(), chart.by(), run.from(), run.to(), Turn.failed(turns), lines, next);
            });
  }

  private Mono<Map<String, List<Line>>> lines(
      SeriesSource source, Run run, List<String> nodes, Chart chart) {
    // These stand in for one another, and tell whether the job has a node to itself.
    Set<String> names =
        Set.copyOf(
            List.of(
                chart.name(),
                SeriesNames.NODE_CORES,
                SeriesNames.CPU,
                SeriesNames.CPU_IDLE,
                SeriesNames.BUSY_CORES));
    return sources
        .read(
            source, run.query(nodes, Run.step(run.seconds(), chart.points()), names), absurd -> {})
        .collect(() -> new Drawing(run, chart), Drawing::add)
        .map(
            drawing ->
                drawing.series().stream()
                    .map(series -> line(source, series))
                    .collect(Collectors.groupingBy(Line::node)));
  }

  private static List<Line> fullest(List<Map<String, List<Line>>> answers, String node) {
    return answers.stream()
        .map(answer -> answer.getOrDefault(node, List.of()))
        .max(
            Comparator.comparingLong(
                lines ->
                    lines.stream()
                        .mapToLong(line -> (long) line.stepSeconds() * line.seconds().size())
                        .sum()))
        .orElse(List.of());
  }

  private static Line line(SeriesSource source, Series series) {
    SeriesKey key = series.key();
    return new Line(
        key.node(),
        key.part().isEmpty() ? null : key.part(),
        source.name(),
        series.stepSeconds(),
        IntStream.range(0, series.size()).mapToObj(series::second).toList(),
        rounded(series, series::mean),
        rounded(series, series::min),
        rounded(series, series::max));
  }

  private static List<Double> rounded(Series series, IntToDoubleFunction figure) {
    return IntStream.range(0, series.size())
        .mapToObj(i -> Math.rint(1000 * figure.applyAsDouble(i)) / 1000)
        .toList();
  }
}
