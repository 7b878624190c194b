package org.jobverdict.facts.cockpit;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.ZipException;
import org.jobverdict.facts.json.Allowance;
import org.jobverdict.facts.json.Json;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.ClusterMix;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/**
 * Puts the files of an archive together, in whatever order a folder lists them, and holds the
 * series of one job at a time. Not thread-safe.
 */
public final class Archive {
  /** The folders between a cluster's and a job's: id / 1000, id % 1000, and the start. */
  public static final int DEPTH = 3;

  public static final String DAMAGED_GZIP = "the gzip data is cut off or damaged";

  private record Held<T>(String name, @Nullable T content, Problems problems) {}

  private record Job(String folder, Meta meta, Problems problems) {}

  private final ReadOptions options;
  private final JobTable table;
  private final ClusterMix mix;
  private final Map<String, Map<String, Hardware>> clusters = new HashMap<>();
  private final Map<String, Held<Meta>> metas = new LinkedHashMap<>();
  private final List<Job> withoutCluster = new ArrayList<>();
  private @Nullable Held<Data> data;

  public Archive(ReadOptions options, JobTable table, Problems problems) {
    this.options = options;
    this.table = table;
    mix = new ClusterMix(options, problems);
  }

  /** The name of a job's meta.json or data.json, given that of either, without ".gz". */
  public static String sibling(String name, Document wanted) {
    return name.replaceFirst("\\.gz$", "")
        .replaceFirst(
            "(?:meta|data)(?!.*(?:meta|data|/))", wanted == Document.META ? "meta" : "data");
  }

  /**
   * Reads one file. A bad one is reported, and costs its job or its job's series.
   *
   * @param name its path, by which it is paired
   * @param problems of this file
   */
  public void read(Document document, String name, InputStream in, Problems problems)
      throws IOException {
    String pair = sibling(name, Document.META);
    switch (document) {
      case CLUSTER -> {
        Map<String, Hardware> kinds = tree(in, problems, Hardware::of);
        clusters.put(folder(name), kinds == null ? Map.of() : kinds);
      }
      case META -> {
        Meta meta = tree(in, problems, object -> Meta.of(object, options));
        Held<Meta> twin = metas.put(pair, new Held<>(pair, meta, problems));
        if (twin != null) {
          add(twin, null);
        }
      }
      case DATA -> {
        dropData();
        data = new Held<>(pair, parse(in, problems, Data::read), problems);
      }
    }
    Held<Data> series = data;
    Held<Meta> meta = series == null ? null : metas.remove(series.name);
    if (meta != null) {
      data = null;
      add(meta, series);
    }
  }

  /** Adds the jobs that still wait for a file. Clusters stay known. */
  public void finish() {
    dropData();
    metas.values().forEach(meta -> add(meta, null));
    metas.clear();
    withoutCluster.forEach(this::store);
    withoutCluster.clear();
  }

  /** Whether the cluster.json of that path was read. */
  public boolean knows(String name) {
    return clusters.containsKey(folder(name));
  }

  private void dropData() {
    if (data != null && data.content != null) {
      data.problems.error(
          0, "holds a job's series, but its meta.json is not beside it; send the two as a tar");
    }
    data = null;
  }

  private void add(Held<Meta> held, @Nullable Held<Data> series) {
    Meta meta = held.content;
    if (meta == null) {
      return;
    }
    mix.note(0, meta.cluster());
    if (series == null) {
      held.problems.warning(0, "no data.json is beside it, so the job's use is not known");
    } else if (series.content != null) {
      try {
        meta = meta.with(Measuring.of(meta, series.content));
      } catch (BadRecordException e) {
        series.problems.error(0, String.valueOf(e.getMessage()));
      }
    }
    String folder = folder(held.name);
    for (int up = 0; up < DEPTH; up++) {
      folder = folder(folder);
    }
    Job job = new Job(folder, meta, held.problems);
    if (clusters.containsKey(folder)) {
      store(job);
    } else {
      withoutCluster.add(job);
    }
  }

  private void store(Job job) {
    Map<String, Hardware> kinds = clusters.getOrDefault(job.folder, Map.of());
    Hardware hardware = kinds.get(job.meta.subCluster());
    if (hardware == null && !kinds.isEmpty()) {
      job.problems.warning(
          0,
          "cluster.json has no subcluster "
              + BadRecordException.quote(job.meta.subCluster())
              + ", so the size of the job's nodes is not known");
    }
    table.add(hardware == null ? job.meta.job() : hardware.under(job.meta));
  }

  private static String folder(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  private static <T> @Nullable T tree(
      InputStream in, Problems problems, Function<JsonNode, T> reading) throws IOException {
    return parse(
        new Allowance(in, "the file"), problems, parser -> reading.apply(parser.readValueAsTree()));
  }

  private static <T> @Nullable T parse(
      InputStream in, Problems problems, Function<JsonParser, T> reading) throws IOException {
    try (JsonParser parser = Json.MAPPER.createParser(in)) {
      try {
        if (parser.nextToken() == null) {
          throw new BadRecordException("is empty");
        }
        T content = reading.apply(parser);
        if (parser.nextToken() != null) {
          throw new BadRecordException("more follows the first object; join files with tar");
        }
        return content;
      } catch (BadRecordException e) {
        problems.error(parser.currentLocation().getLineNr(), String.valueOf(e.getMessage()));
      } catch (JacksonException e) {
        Allowance.rethrowFailureOfInput(e);
        problems.error(parser.currentLocation().getLineNr(), Json.complaint(e));
      }
    } catch (EOFException | ZipException e) {
      problems.error(0, DAMAGED_GZIP);
    }
    return null;
  }
}
