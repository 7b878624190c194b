package org.jobverdict.service.prometheus;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jobverdict.facts.series.Series;
import org.jobverdict.facts.series.SeriesKey;
import org.jobverdict.facts.series.SeriesNames;
import org.jobverdict.service.prometheus.Matrix.Row;
import org.jobverdict.service.prometheus.Preset.Term;
import org.jobverdict.service.remote.Batches;
import org.jobverdict.service.remote.Gathering;
import org.jobverdict.service.remote.NodeNames;
import org.jobverdict.service.remote.Samples;
import org.jobverdict.service.series.SeriesQuery;
import org.jobverdict.service.series.ValueKind;
import reactor.core.publisher.Flux;

/**
 * The presets' series of one batch of nodes. One selector fetches them all, so an exporter that the
 * site does not run costs no request.
 */
final class PresetSeries {
  private static final String MIG_SLICE = "GPU_I_ID";

  /** Stands beside the modes of a thinned CPU, and tells when each of its readings was taken. */
  private static final Term TAKEN = new Term("", "taken", 1, true);

  private final PrometheusSettings settings;
  private final SeriesQuery query;
  private final List<Wanted> wanted = new ArrayList<>();
  private final Set<String> nodesWithMig = new HashSet<>();

  private record Wanted(Exporter exporter, Preset preset, Gathering gathering) {}

  /** The series that differ in nothing but their metric and mode, by {@link Term#id}. */
  private record Siblings(String node, Map<String, String> labels, Map<String, Samples> samples) {
    String label(String name) {
      return labels.getOrDefault(name, "");
    }
  }

  PresetSeries(PrometheusSettings settings, SeriesQuery query, Consumer<SeriesKey> absurd) {
    this.settings = settings;
    this.query = query;
    for (Exporter exporter : settings.presets().stream().sorted().toList()) {
      for (Preset preset : exporter.presets()) {
        if (query.wants(preset.name()) && !settings.queries().containsKey(preset.name())) {
          wanted.add(new Wanted(exporter, preset, new Gathering(query, absurd)));
        }
      }
    }
  }

  /** Those that fetch the samples of the last seconds. */
  List<String> queries(NodeNames nodes, long seconds) {
    int thinning = Batches.thinning(query);
    return wanted.stream()
        .flatMap(one -> one.preset().terms().stream())
        .collect(
            Collectors.groupingBy(
                term -> thinning > 0 && term.metric().equals(Exporter.CPU_SECONDS)))
        .entrySet()
        .stream()
        .map(
            terms ->
                terms.getKey()
                    ? withTimes(terms.getValue(), nodes) + "[" + seconds + "s:" + thinning + "s]"
                    : selector(terms.getValue(), nodes) + "[" + seconds + "s]")
        .toList();
  }

  /** With the time of each sample, one that the look-back repeats is seen to be the same. */
  private String withTimes(List<Term> modes, NodeNames nodes) {
    return "(%s or label_replace(timestamp(%s), 'mode', '%s', '', ''))"
        .formatted(selector(modes, nodes), selector(modes.subList(0, 1), nodes), TAKEN.mode());
  }

  /** An empty alternative lets through the metrics that lack a label. */
  private String selector(List<Term> terms, NodeNames nodes) {
    Set<String> metrics = terms.stream().map(Term::metric).collect(Collectors.toSet());
    Set<String> modes = terms.stream().map(Term::mode).collect(Collectors.toSet());
    String matchers =
        String.join(
            ",",
            PromQl.matching("__name__", NodeNames.anyOf(metrics)),
            PromQl.matching(settings.nodeLabel(), nodes.pattern()),
            PromQl.matching("mode", NodeNames.anyOf(modes) + "|"),
            "step=\"\",task=\"\"");
    return "{" + settings.within(matchers) + "}";
  }

  void add(List<Row> rows, NodeNames nodes) {
    Map<Map<String, String>, Siblings> groups = new LinkedHashMap<>();
    for (Row row : rows) {
      String node = nodes.nodeOf(row.label(settings.nodeLabel()));
      if (node != null) {
        Map<String, String> labels = new HashMap<>(row.labels());
        labels.keySet().removeAll(Set.of("__name__", "mode"));
        groups
            .computeIfAbsent(labels, same -> new Siblings(node, same, new HashMap<>()))
            .samples()
            .put(Term.idOf(row), row.samples());
        if (!row.label(MIG_SLICE).isEmpty()) {
          nodesWithMig.add(node);
        }
      }
    }
    groups.values().forEach(group -> restoreTimes(group.samples()));
    for (Wanted one : wanted) {
      String first = one.preset().terms().get(0).id();
      List<Siblings> found =
          groups.values().stream().filter(group -> group.samples().containsKey(first)).toList();
      if (one.preset().name().equals(SeriesNames.NODE_CORES)) {
        countCores(one, found);
      } else {
        found.forEach(group -> add(one, group));
      }
    }
  }

  private void restoreTimes(Map<String, Samples> modes) {
    Samples taken = modes.remove(TAKEN.id());
    if (taken == null) {
      return;
    }
    modes.replaceAll(
        (mode, picked) -> {
          Samples restored = new Samples(1000L * Batches.thinning(query));
          for (int i = 0; i < taken.size(); i++) {
            restored.add(Math.round(1000 * taken.value(i)), picked.valueAt(taken.millis(i)));
          }
          return restored;
        });
  }

  private void add(Wanted one, Siblings group) {
    Preset preset = one.preset();
    String part = preset.parts().stream().map(group::label).collect(Collectors.joining(":"));
    if (part.isEmpty() && one.exporter() == Exporter.JOBSTATS_GPU) {
      part = group.label("minor_number");
    }
    if (!group.label(MIG_SLICE).isEmpty() || !preset.devices().matcher(part).matches()) {
      return;
    }
    List<String> owners = new ArrayList<>();
    String job = group.label(one.exporter().jobLabel());
    if (query.rawJobIds().contains(job)) {
      owners.add(job);
    }
    // A GPU is also the node's, whoever has it, or the node would seem to have fewer.
    if (one.exporter() != Exporter.JOBSTATS_CGROUP) {
      owners.add("");
    }
    Samples readings = preset.readings(group.samples());
    for (String owner : owners) {
      SeriesKey key = new SeriesKey(group.node(), preset.name(), part, owner);
      one.gathering().add(key, group.labels(), readings, preset.kind(), preset::value);
    }
  }

  /** node_exporter has no metric for it. Each scrape is counted apart, since CPUs go offline. */
  private static void countCores(Wanted one, List<Siblings> cores) {
    record Target(String node, Map<String, String> labels) {}
    Map<Target, Map<Long, Integer>> counts = new HashMap<>();
    for (Siblings core : cores) {
      Map<String, String> labels = new HashMap<>(core.labels());
      labels.remove("cpu");
      Map<Long, Integer> scrapes =
          counts.computeIfAbsent(new Target(core.node(), labels), target -> new TreeMap<>());
      Samples idle = one.preset().readings(core.samples());
      for (int i = 0; i < idle.size(); i++) {
        scrapes.merge(idle.millis(i), 1, Integer::sum);
      }
    }
    counts.forEach(
        (target, scrapes) -> {
          Samples samples = new Samples();
          scrapes.forEach((at, count) -> samples.add(at, count));
          SeriesKey key = new SeriesKey(target.node(), SeriesNames.NODE_CORES, "", "");
          one.gathering().add(key, target.labels(), samples, ValueKind.GAUGE, one.preset()::value);
        });
  }

  Flux<Series> series() {
    Map<SeriesKey, Wanted> firsts = new HashMap<>();
    return Flux.fromIterable(wanted)
        .concatMap(
            one ->
                Flux.fromStream(one.gathering().series())
                    .filter(
                        series ->
                            !one.exporter().readsGpus() || counts(series.key(), one, firsts)));
  }

  private boolean counts(SeriesKey gpu, Wanted one, Map<SeriesKey, Wanted> firsts) {
    // Slurm numbers slices, not cards, so there only a job's label tells whose a GPU is.
    if (gpu.job().isEmpty() && nodesWithMig.contains(gpu.node())) {
      return false;
    }
    return firsts.computeIfAbsent(gpu, key -> one).equals(one);
  }
}
