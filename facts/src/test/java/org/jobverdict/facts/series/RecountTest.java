package org.jobverdict.facts.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.jobverdict.facts.series.Measured.LOST;
import static org.jobverdict.facts.series.Measured.MINUTES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jobverdict.facts.job.Metric;
import org.junit.jupiter.api.Test;

/** Seeded series, reduced and counted again in the plainest way. */
class RecountTest {
  private static final int CPUS = 6;
  private final Random random = new Random(6);

  private double[] values(double most, double lost) {
    return random
        .doubles(MINUTES)
        .map(value -> random.nextDouble() < lost ? LOST : Math.rint(value * most))
        .toArray();
  }

  private static Series series(String key, double[] values) {
    return Measured.series(key, minute -> minute < 0 || minute >= MINUTES ? 99 : values[minute]);
  }

  private static DoubleSummaryStatistics count(double[]... rows) {
    return Arrays.stream(rows)
        .flatMapToDouble(Arrays::stream)
        .filter(Double::isFinite)
        .summaryStatistics();
  }

  private static DoubleSummaryStatistics averages(double[][] rows) {
    return Arrays.stream(rows).mapToDouble(row -> count(row).getAverage()).summaryStatistics();
  }

  private static double[] figures(Metric m) {
    return new double[] {m.avg(), m.min(), m.max(), m.avgMin(), m.avgMax(), m.coverage()};
  }

  private static void assertRecount(Metric metric, double[][] nodes) {
    DoubleSummaryStatistics all = count(nodes);
    assertThat(figures(metric))
        .containsExactly(
            new double[] {
              all.getAverage(),
              all.getMin(),
              all.getMax(),
              averages(nodes).getMin(),
              averages(nodes).getMax(),
              (double) all.getCount() / nodes.length / MINUTES
            },
            within(1e-6));
  }

  @Test
  void aFigureOfEachNodeHasTheFiveReductionsAndItsCoverage() {
    for (int round = 0; round < 60; round++) {
      double[][] load = new double[1 + random.nextInt(5)][];
      double[][] memory = new double[load.length][];
      Measured job = new Measured("'nodes': 'n[0-%d]'".formatted(load.length - 1));
      job.reduction.exclusive();
      for (int node = 0; node < load.length; node++) {
        load[node] = values(64, 0.3 * random.nextDouble());
        memory[node] = values(1e6, 0);
        job.reduction.add(series("n" + node + "/load", load[node]));
        job.reduction.add(series("n" + node + "/memory", memory[node]));
      }
      assertRecount(job.fact("load"), load);
      DoubleSummaryStatistics total =
          IntStream.range(0, MINUTES)
              .mapToDouble(minute -> Arrays.stream(memory).mapToDouble(row -> row[minute]).sum())
              .summaryStatistics();
      assertThat(Arrays.copyOf(figures(job.fact("memory")), 3))
          .containsExactly(
              new double[] {total.getAverage(), total.getMin(), total.getMax()}, within(1e-6));
      assertThat(job.exact("memory-node-peak")).isEqualTo(count(memory).getMax());
    }
  }

  @Test
  void onlyTheJobsCoresAndGpusCountInAnyOrder() {
    for (int round = 0; round < 40; round++) {
      List<Integer> ids = new ArrayList<>(IntStream.range(0, CPUS).boxed().toList());
      Collections.shuffle(ids, random);
      List<Integer> own = ids.subList(0, 1 + random.nextInt(CPUS));
      String keys =
          "'cores': %d, 'gpus': %1$d, 'allocation': [{'node': 'a', 'coreIds': %s, 'gpuIds': %2$s,"
              + " 'threadsPerCore': 1}]";
      double[][] use = new double[CPUS][];
      List<Series> all = new ArrayList<>();
      for (int part = 0; part < CPUS; part++) {
        use[part] = values(100, 0.03);
        for (String name : List.of("cpu", "gpu", "disk-read", "instructions")) {
          all.add(series("a/" + name + "/" + part, use[part]));
        }
        all.add(series("a/memory/0." + part + "/7", values(1e6, 0.3)));
      }
      all.add(series("a/load", values(9, 0.1)));
      Measured job = new Measured(keys.formatted(own.size(), own));
      all.forEach(job.reduction::add);
      DoubleSummaryStatistics mine =
          averages(own.stream().map(i -> use[i]).toArray(double[][]::new));
      for (String name : List.of("cpu", "gpu")) {
        assertThat(job.exact(name)).isCloseTo(mine.getAverage(), within(1e-5));
        assertThat(job.exact(name.equals("cpu") ? "cpu-core" : "gpu-least"))
            .isCloseTo(mine.getMin(), within(1e-5));
      }
      assertThat(job.fact("load") != null).isEqualTo(own.size() == CPUS);

      Collections.shuffle(all, random);
      all.add(all.get(0));
      Measured again = new Measured(keys.formatted(own.size(), own));
      all.forEach(again.reduction::add);
      assertThat(again.reduction.metrics())
          .usingRecursiveComparison()
          .withEqualsForType(
              (a, b) -> a.equals(b) || Math.abs(a - b) <= 1e-6 * (1 + Math.abs(a)), Double.class)
          .isEqualTo(job.reduction.metrics());
    }
  }

  @Test
  void thinningKeepsThePeaksAndTheMean() {
    for (int round = 0; round < 200; round++) {
      double[] values = values(1000, round % 2 * 0.4);
      Series series = Measured.series("a/x", m -> m < 0 || m >= MINUTES ? LOST : values[m]);
      int points = 1 + random.nextInt(120);
      Series thin = Thinning.of(series, points);
      assertThat(thin.size()).isBetween(1, points);
      assertThat(IntStream.range(0, thin.size()).mapToDouble(thin::max).max())
          .hasValue(count(values).getMax());
      assertThat(IntStream.range(0, thin.size()).mapToDouble(thin::min).min())
          .hasValue(count(values).getMin());
      assertThat(Thinning.of(series, 1).mean(0))
          .isCloseTo(count(values).getAverage(), within(1e-9));
    }
  }

  @Test
  void aCounterGivesItsRateButNoneAcrossAReset() {
    double[] gains = values(1e6, 0.1);
    double[] counter = new double[MINUTES + 1];
    counter[0] = 1e12;
    for (int i = 0; i < MINUTES; i++) {
      counter[i + 1] = Double.isNaN(gains[i]) ? counter[i] / 2 : counter[i] + gains[i];
    }
    assertThat(
            IntStream.range(0, MINUTES)
                .mapToDouble(i -> 60 * Rates.between(60, counter[i], counter[i + 1]))
                .filter(Double::isFinite)
                .toArray())
        .hasSizeLessThan(MINUTES)
        .containsExactly(Arrays.stream(gains).filter(Double::isFinite).toArray(), within(1e-3));
    assertThat(Rates.between(0, 1, 2)).isNaN();
  }
}
