package org.jobverdict.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.benchmarks.TelegrafNode.HOUR;
import static org.jobverdict.benchmarks.TelegrafNode.INTERVAL;
import static org.jobverdict.benchmarks.TelegrafNode.SERIES;
import static org.jobverdict.benchmarks.TelegrafNode.TICKS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Sends an hour of Telegraf's batches to the service and then to InfluxDB 1. */
final class SeriesLoad {
  private static final int SENDERS = 8;
  private static final int WARM_UP_NODES = 16;
  private static final String INFLUX_SETTINGS =
      """
      reporting-enabled = false
      bind-address = "127.0.0.1:0"
      [meta]
      dir = "%1$s/influx/meta"
      [data]
      dir = "%1$s/influx/data"
      wal-dir = "%1$s/influx/wal"
      cache-snapshot-write-cold-duration = "2s"
      [monitor]
      store-enabled = false
      [http]
      bind-address = "127.0.0.1:0"
      log-enabled = false
      """;

  private final Service service;
  private final String influx;
  private final String token;
  private final int ticksPerBatch;
  private final int batches;

  private SeriesLoad(Service service, String influx, int ticksPerBatch) throws Exception {
    this.service = service;
    this.influx = influx;
    this.token = service.token(Map.of("name", "telegraf", "role", "ingest"));
    this.ticksPerBatch = ticksPerBatch;
    this.batches = TICKS / ticksPerBatch;
  }

  /**
   * With three samples in a batch, as deploy/telegraf sends, and with Telegraf's default of one.
   */
  static void run(int nodes) throws Exception {
    for (int ticksPerBatch : List.of(3, 1)) {
      try (Service service = new Service(Map.of("JOBVERDICT_SERIES_ROLLUPAFTER", "2s"))) {
        Path settings =
            Files.writeString(
                service.folder.resolve("influxdb.conf"), INFLUX_SETTINGS.formatted(service.folder));
        Path log = service.folder.resolve("influx.log");
        Process influxd =
            new ProcessBuilder("influxd", "-config", settings.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
          String address = Programs.await(influxd, log, "Listening on HTTP.*(127.0.0.1:\\d+)\\D");
          new SeriesLoad(service, "http://" + address, ticksPerBatch).measure(nodes);
        } finally {
          influxd.destroy();
          influxd.waitFor();
        }
      }
    }
  }

  private void measure(int count) throws Exception {
    List<TelegrafNode> all =
        IntStream.range(0, WARM_UP_NODES + count)
            .parallel()
            .mapToObj(number -> new TelegrafNode(number, ticksPerBatch))
            .toList();
    List<TelegrafNode> warmUp = all.subList(0, WARM_UP_NODES);
    List<TelegrafNode> nodes = all.subList(WARM_UP_NODES, all.size());
    long values = (long) count * TICKS * SERIES;
    int fields = all.get(0).fields / TICKS;
    Report.line(
        "%d nodes, one hour, %d samples in a batch: %,d batches of %,d fields, from which %,d values are kept; %,d values in all%n",
        count,
        ticksPerBatch,
        count * batches,
        fields * ticksPerBatch,
        SERIES * ticksPerBatch,
        values);

    send(service.url, warmUp);
    awaitRollUp();
    long start = System.nanoTime();
    long[] waits = send(service.url, nodes);
    double written = Report.since(start);
    awaitRollUp();
    double rolledUp = Report.since(start);
    long stored = service.number("select sum(readings) from series_hour where hour = " + HOUR);
    Report.expect("values in the service", stored, (long) all.size() * TICKS * SERIES);
    report("jobverdict, until all is acknowledged", values, written, waits);
    report("jobverdict, until all is rolled up too", values, rolledUp, waits);

    influxQuery("create database bench");
    send(influx, warmUp);
    start = System.nanoTime();
    waits = send(influx, nodes);
    report("InfluxDB, every field and no roll-up", values, Report.since(start), waits);
    Report.expect(
        "loads in InfluxDB",
        influxQuery("select count(load1) from system")
            .at("/results/0/series/0/values/0/1")
            .asLong(),
        (long) all.size() * TICKS);

    sizes(stored, values / rolledUp);
    while (bytes("influx/wal") > 0) {
      Thread.sleep(200);
    }
    Report.line(
        "InfluxDB takes %.2f bytes a field, before its files are compacted",
        bytes("influx/data") / ((double) all.size() * TICKS * fields));
  }

  private void sizes(long stored, double rate) throws Exception {
    double raw = tierBytes("series_raw") / stored;
    double fine = tierBytes("series_fine") / stored;
    double coarse = tierBytes("series_coarse") / stored;
    Report.line("%nOn disk, with indexes:");
    Report.line("  as received  %5.2f bytes a value", raw);
    Report.line(
        "  one minute   %5.2f bytes a value received, %5.2f for a minimum, mean and maximum",
        fine, fine * 60 / INTERVAL);
    Report.line(
        "  ten minutes  %5.2f bytes a value received, %5.2f for a minimum, mean and maximum",
        coarse, coarse * 600 / INTERVAL);
    double daily = SERIES * 86_400.0 / INTERVAL;
    // A partition stays until its last row has expired.
    double expiring = daily * ((21 + 1) * raw + (92 + 7) * fine);
    double yearly = daily * 365 * coarse;
    double bySpeed = rate / 2 / (SERIES / (double) INTERVAL);
    double byDisk = 1e12 / (expiring + 5 * yearly);
    Report.line(
        "Such a node takes %.2f GB, and %.2f GB more each year", expiring / 1e9, yearly / 1e9);
    Report.line(
        "Half of the speed serves %,.0f nodes, and 1 TB holds five years of %,.0f",
        bySpeed, byDisk);
    Report.line(
        "An outside store is the better choice beyond %,.0f nodes%n", Math.min(bySpeed, byDisk));
  }

  /**
   * Each node's batches go in order, and the nodes keep pace. Gives the time that each answer took.
   */
  private long[] send(String server, List<TelegrafNode> nodes) throws Exception {
    long[] waits = new long[nodes.size() * batches];
    List<Callable<Void>> writes = new ArrayList<>();
    for (int i = 0; i < waits.length; i++) {
      int at = i;
      writes.add(
          () -> {
            long start = System.nanoTime();
            post(
                server + "/write?db=bench",
                nodes.get(at % nodes.size()).batches[at / nodes.size()],
                "Content-Encoding",
                "gzip");
            waits[at] = System.nanoTime() - start;
            return null;
          });
    }
    ExecutorService senders = Executors.newFixedThreadPool(SENDERS);
    try {
      for (Future<Void> write : senders.invokeAll(writes)) {
        write.get();
      }
    } finally {
      senders.shutdown();
    }
    Arrays.sort(waits);
    return waits;
  }

  private void awaitRollUp() throws Exception {
    service.awaitNone("series_hour where due is not null");
  }

  private JsonNode influxQuery(String statement) throws Exception {
    String address = influx + "/query?db=bench&q=" + URLEncoder.encode(statement, UTF_8);
    return JsonMapper.shared()
        .readTree(post(address, new byte[0], "Content-Type", "application/json"));
  }

  private String post(String address, byte[] body, String... headers) throws Exception {
    return service.send(
        HttpRequest.newBuilder(URI.create(address))
            .header("Authorization", "Bearer " + token)
            .headers(headers)
            .POST(HttpRequest.BodyPublishers.ofByteArray(body)));
  }

  private double tierBytes(String table) throws Exception {
    return service.number(
        "select sum(pg_total_relation_size(inhrelid)) from pg_inherits where inhparent = '"
            + table
            + "'::regclass");
  }

  private long bytes(String below) throws IOException {
    try (Stream<Path> files = Files.walk(service.folder.resolve(below))) {
      return files
          .filter(file -> file.toString().matches(".*\\.(tsm|wal)"))
          .mapToLong(file -> file.toFile().length())
          .sum();
    } catch (UncheckedIOException removedMeanwhile) {
      return bytes(below);
    }
  }

  private static void report(String what, long values, double seconds, long[] waits) {
    Report.line(
        "%-40s %5.1f s %,9.0f values/s   answers: median %.0f ms, 99 %% within %.0f ms",
        what,
        seconds,
        values / seconds,
        waits[waits.length / 2] / 1e6,
        waits[waits.length * 99 / 100] / 1e6);
  }
}
