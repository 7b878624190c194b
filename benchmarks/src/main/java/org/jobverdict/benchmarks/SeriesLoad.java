import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The client of benchmarks/series. Arguments: the service's address, InfluxDB's, their folder, nodes. */
final class SeriesLoad {
  private static final int CPUS = 64;
  private static final int GPUS = 4;
  private static final int INTERVAL = 10;
  private static final int TICKS = 3600 / INTERVAL;

  private static final int TICKS_PER_BATCH = Integer.getInteger("ticks");

  private static final int BATCHES = TICKS / TICKS_PER_BATCH;
  private static final int SENDERS = 8;
  private static final int WARM_UP_NODES = 16;

  /** What the presets keep of one tick: 6 of each CPU and of their total, 4 of each GPU, 2 of each other input. */
  private static final int SERIES = 6 * (CPUS + 1) + 4 * GPUS + 2 * 5;

  private static final long HOUR = Instant.now().getEpochSecond() / 3600 * 3600 - 3 * 3600;

  private final HttpClient http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final Connection database;
  private final String url;
  private final String influx;
  private final Path folder;
  private String token = System.getenv("JOBVERDICT_ADMIN_TOKEN");

  private SeriesLoad(Connection database, String url, String influx, Path folder) {
    this.database = database;
    this.url = url;
    this.influx = influx;
    this.folder = folder;
  }

  public static void main(String[] args) throws Exception {
    Path postgres = Path.of(args[2], "data/embedded-postgres");
    String address = "jdbc:postgresql://127.0.0.1:" + Files.readAllLines(postgres.resolve("data/postmaster.pid")).get(3) + "/postgres";
    try (Connection database = DriverManager.getConnection(address, "jobverdict", Files.readString(postgres.resolve("password")).strip())) {
      new SeriesLoad(database, args[0], args[1], Path.of(args[2])).run(Integer.parseInt(args[3]));
    }
  }

  private void run(int count) throws Exception {
    List<Node> all = IntStream.range(0, WARM_UP_NODES + count).parallel().mapToObj(Node::new).toList();
    List<Node> warmUp = all.subList(0, WARM_UP_NODES);
    List<Node> nodes = all.subList(WARM_UP_NODES, all.size());
    long values = (long) count * TICKS * SERIES;
    int fields = all.get(0).fields / TICKS;
    print("%d nodes, one hour, %d samples in a batch: %,d batches of %,d fields, from which %,d values are kept; %,d values in all%n",
        count, TICKS_PER_BATCH, count * BATCHES, fields * TICKS_PER_BATCH, SERIES * TICKS_PER_BATCH, values);
    token = json(url + "/api/v1/tokens", "{\"name\": \"telegraf\", \"role\": \"ingest\"}").get("token").asString();

    send(url, warmUp);
    awaitRollUp();
    long start = System.nanoTime();
    long[] waits = send(url, nodes);
    double written = since(start);
    awaitRollUp();
    double rolledUp = since(start);
    long stored = number("select sum(readings) from series_hour where hour = " + HOUR);
    expect("values in the service", stored, (long) all.size() * TICKS * SERIES);
    report("jobverdict, until all is acknowledged", values, written, waits);
    report("jobverdict, until all is rolled up too", values, rolledUp, waits);

    influxQuery("create database bench");
    send(influx, warmUp);
    start = System.nanoTime();
    waits = send(influx, nodes);
    report("InfluxDB, every field and no roll-up", values, since(start), waits);
    expect("loads in InfluxDB", influxQuery("select count(load1) from system").at("/results/0/series/0/values/0/1").asLong(), (long) all.size() * TICKS);

    sizes(stored, values / rolledUp);
    while (bytes("influx/wal") > 0) {
      Thread.sleep(200);
    }
    print("InfluxDB takes %.2f bytes a field, before its files are compacted", bytes("influx/data") / ((double) all.size() * TICKS * fields));
  }

  private void sizes(long stored, double rate) throws SQLException {
    double raw = tierBytes("series_raw") / stored;
    double fine = tierBytes("series_fine") / stored;
    double coarse = tierBytes("series_coarse") / stored;
    print("%nOn disk, with indexes:");
    print("  as received  %5.2f bytes a value", raw);
    print("  one minute   %5.2f bytes a value received, %5.2f for a minimum, mean and maximum", fine, fine * 60 / INTERVAL);
    print("  ten minutes  %5.2f bytes a value received, %5.2f for a minimum, mean and maximum", coarse, coarse * 600 / INTERVAL);
    double daily = SERIES * 86_400.0 / INTERVAL;
    // A partition stays until its last row has expired.
    double expiring = daily * ((21 + 1) * raw + (92 + 7) * fine);
    double yearly = daily * 365 * coarse;
    double bySpeed = rate / 2 / (SERIES / (double) INTERVAL);
    double byDisk = 1e12 / (expiring + 5 * yearly);
    print("Such a node takes %.2f GB, and %.2f GB more each year", expiring / 1e9, yearly / 1e9);
    print("Half of the speed serves %,.0f nodes, and 1 TB holds five years of %,.0f", bySpeed, byDisk);
    print("An outside store is the better choice beyond %,.0f nodes%n", Math.min(bySpeed, byDisk));
  }

  /** Each node's batches go in order, and the nodes keep pace. Gives the time that each answer took. */
  private long[] send(String server, List<Node> nodes) throws Exception {
    long[] waits = new long[nodes.size() * BATCHES];
    List<Callable<Void>> writes = new ArrayList<>();
    for (int i = 0; i < waits.length; i++) {
      int at = i;
      writes.add(() -> {
        long start = System.nanoTime();
        post(server + "/write?db=bench", nodes.get(at % nodes.size()).batches[at / nodes.size()], "Content-Encoding", "gzip");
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
    while (number("select count(*) from series_hour where due is not null") > 0) {
      Thread.sleep(100);
    }
  }

  private JsonNode influxQuery(String statement) throws Exception {
    return json(influx + "/query?db=bench&q=" + URLEncoder.encode(statement, UTF_8), "");
  }

  private JsonNode json(String address, String body) throws Exception {
    return JsonMapper.shared().readTree(post(address, body.getBytes(UTF_8), "Content-Type", "application/json"));
  }

  private String post(String address, byte[] body, String... headers) throws Exception {
    HttpRequest request = HttpRequest.newBuilder(URI.create(address))
        .header("Authorization", "Bearer " + token).headers(headers).POST(HttpRequest.BodyPublishers.ofByteArray(body)).build();
    HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() >= 300) {
      throw new IllegalStateException(address + " answered " + answer.statusCode() + ": " + answer.body());
    }
    return answer.body();
  }

  private double tierBytes(String table) throws SQLException {
    return number("select sum(pg_total_relation_size(inhrelid)) from pg_inherits where inhparent = '" + table + "'::regclass");
  }

  private long number(String query) throws SQLException {
    try (var statement = database.createStatement(); ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }

  private long bytes(String below) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve(below))) {
      return files.filter(file -> file.toString().matches(".*\\.(tsm|wal)")).mapToLong(file -> file.toFile().length()).sum();
    } catch (UncheckedIOException removedMeanwhile) {
      return bytes(below);
    }
  }

  private static void expect(String what, long found, long sent) {
    if (found != sent) {
      throw new IllegalStateException("There are " + found + " " + what + ", not " + sent);
    }
  }

  private static void report(String what, long values, double seconds, long[] waits) {
    print("%-40s %5.1f s %,9.0f values/s   answers: median %.0f ms, 99 %% within %.0f ms",
        what, seconds, values / seconds, waits[waits.length / 2] / 1e6, waits[waits.length * 99 / 100] / 1e6);
  }

  private static double since(long start) {
    return (System.nanoTime() - start) / 1e9;
  }

  private static void print(String format, Object... figures) {
    System.out.printf(Locale.ROOT, format + "%n", figures);
  }

  /** An hour of a node's batches. Three quarters of its CPUs and GPUs work, each at a level of its own, with noise. */
  private static final class Node {
    final byte[][] batches = new byte[BATCHES][];
    int fields;

    private final SplittableRandom random;
    private final String host;
    private final double[] levels;
    private final long[] counters = new long[16];
    private final StringBuilder text = new StringBuilder();
    private long nanos;

    Node(int number) {
      random = new SplittableRandom(number);
      host = "cn" + number + ".example.org";
      levels = random.doubles(CPUS + 1).map(luck -> luck < 0.25 ? 0 : 0.4 + 0.55 * luck).toArray();
      for (int tick = 0; tick < TICKS; tick++) {
        nanos = (HOUR + (long) tick * INTERVAL) * 1_000_000_000;
        collect();
        if ((tick + 1) % TICKS_PER_BATCH == 0) {
          batches[tick / TICKS_PER_BATCH] = gzip(text.toString().getBytes(UTF_8));
          text.setLength(0);
        }
      }
    }

    private void collect() {
      for (int cpu = 0; cpu <= CPUS; cpu++) {
        // As in Telegraf, each share is a quotient of the kernel's ticks.
        double all = 997 + random.nextInt(7);
        int user = (int) (levels[cpu] * (940 + random.nextInt(60))) + random.nextInt(3);
        int system = random.nextInt(levels[cpu] == 0 ? 3 : 25);
        int iowait = random.nextInt(10) == 0 ? random.nextInt(10) : 0;
        int softirq = random.nextInt(3);
        line("cpu,cpu=cpu" + (cpu == CPUS ? "-total" : cpu), "usage_user", 100 * user / all, "usage_system", 100 * system / all,
            "usage_idle", 100 * (all - user - system - iowait - softirq) / all, "usage_iowait", 100 * iowait / all,
            "usage_softirq", 100 * softirq / all, "usage_nice", 0, "usage_irq", 0, "usage_steal", 0, "usage_guest", 0, "usage_guest_nice", 0);
      }
      long used = (20_000_000L + random.nextInt(100_000)) * 4096;
      line("mem", "total", 1L << 38, "used", used, "available", (1L << 38) - used, "cached", used / 8, "used_percent", 100.0 * used / (1L << 38));
      line("system", "load1", (4500 + random.nextInt(600)) / 100.0, "load5", 48.2, "load15", 48.1, "n_cpus", (long) CPUS);
      line("diskio,name=nvme0n1", "read_bytes", grow(0, 30), "write_bytes", grow(1, 28), "reads", grow(2, 12), "writes", grow(3, 10));
      line("net,interface=eth0", "bytes_sent", grow(4, 24), "bytes_recv", grow(5, 24), "packets_sent", grow(6, 14), "packets_recv", grow(7, 14));
      line("infiniband,device=mlx5_0,port=1", "port_xmit_data", grow(8, 32), "port_rcv_data", grow(9, 32), "port_xmit_packets", grow(10, 22), "port_rcv_packets", grow(11, 22));
      for (int gpu = 0; gpu < GPUS; gpu++) {
        line("nvidia_smi,index=" + gpu + ",name=NVIDIA\\ A100", "utilization_gpu", (long) (levels[gpu] * random.nextInt(80, 101)),
            "memory_used", (long) (levels[gpu] * 70_000), "memory_total", 81_920L, "temperature_gpu", random.nextLong(55, 60),
            "power_draw", (6000 + (int) (levels[gpu] * 25_000) + random.nextInt(2000)) / 100.0);
      }
    }

    private long grow(int counter, int bits) {
      return counters[counter] += random.nextLong(1L << bits);
    }

    private void line(String series, Object... pairs) {
      text.append(series).append(",host=").append(host);
      for (int i = 0; i < pairs.length; i += 2) {
        text.append(i == 0 ? ' ' : ',').append(pairs[i]).append('=').append(
            pairs[i + 1] instanceof Double fraction ? NumberOutput.toString(fraction, true) : pairs[i + 1] + (pairs[i + 1] instanceof Long ? "i" : ""));
        fields++;
      }
      text.append(' ').append(nanos).append('\n');
    }

    private static byte[] gzip(byte[] raw) {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (GZIPOutputStream out = new GZIPOutputStream(packed, 1 << 14)) {
        out.write(raw);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return packed.toByteArray();
    }
  }
}
