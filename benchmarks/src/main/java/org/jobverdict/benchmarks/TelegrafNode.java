package org.jobverdict.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.zip.GZIPOutputStream;
import tools.jackson.core.io.NumberOutput;

/**
 * An hour of a node's batches. Three quarters of its CPUs and GPUs work, each at a level of its
 * own, with noise.
 */
final class TelegrafNode {
  static final int INTERVAL = 10;
  static final int TICKS = 3600 / INTERVAL;

  @SuppressWarnings("TimeInStaticInitializer") // One run has one hour, recent enough to be kept.
  static final long HOUR = Instant.now().getEpochSecond() / 3600 * 3600 - 3 * 3600;

  private static final int CPUS = 64;
  private static final int GPUS = 4;

  /**
   * What the presets keep of one tick: 6 of each CPU and of their total, 4 of each GPU, 2 of each
   * other input.
   */
  static final int SERIES = 6 * (CPUS + 1) + 4 * GPUS + 2 * 5;

  final byte[][] batches;
  int fields;

  private final SplittableRandom random;
  private final String host;
  private final double[] levels;
  private final long[] counters = new long[16];
  private final StringBuilder text = new StringBuilder();
  private long nanos;

  TelegrafNode(int number, int ticksPerBatch) {
    batches = new byte[TICKS / ticksPerBatch][];
    random = new SplittableRandom(number);
    host = "cn" + number + ".example.org";
    levels = random.doubles(CPUS + 1).map(luck -> luck < 0.25 ? 0 : 0.4 + 0.55 * luck).toArray();
    for (int tick = 0; tick < TICKS; tick++) {
      nanos = (HOUR + (long) tick * INTERVAL) * 1_000_000_000;
      collect();
      if ((tick + 1) % ticksPerBatch == 0) {
        batches[tick / ticksPerBatch] = gzip(text.toString().getBytes(UTF_8));
        text.setLength(0);
      }
    }
  }

  private void collect() {
    cpus();
    node();
    gpus();
  }

  private void cpus() {
    for (int cpu = 0; cpu <= CPUS; cpu++) {
      // As in Telegraf, each share is a quotient of the kernel's ticks.
      double all = 997 + random.nextInt(7);
      int user = (int) (levels[cpu] * (940 + random.nextInt(60))) + random.nextInt(3);
      int system = random.nextInt(levels[cpu] == 0 ? 3 : 25);
      int iowait = random.nextInt(10) == 0 ? random.nextInt(10) : 0;
      int softirq = random.nextInt(3);
      line(
          "cpu,cpu=cpu" + (cpu == CPUS ? "-total" : cpu),
          "usage_user",
          100 * user / all,
          "usage_system",
          100 * system / all,
          "usage_idle",
          100 * (all - user - system - iowait - softirq) / all,
          "usage_iowait",
          100 * iowait / all,
          "usage_softirq",
          100 * softirq / all,
          "usage_nice",
          0,
          "usage_irq",
          0,
          "usage_steal",
          0,
          "usage_guest",
          0,
          "usage_guest_nice",
          0);
    }
  }

  private void node() {
    long used = (20_000_000L + random.nextInt(100_000)) * 4096;
    line(
        "mem",
        "total",
        1L << 38,
        "used",
        used,
        "available",
        (1L << 38) - used,
        "cached",
        used / 8,
        "used_percent",
        100.0 * used / (1L << 38));
    line(
        "system",
        "load1",
        (4500 + random.nextInt(600)) / 100.0,
        "load5",
        48.2,
        "load15",
        48.1,
        "n_cpus",
        (long) CPUS);
    line(
        "diskio,name=nvme0n1",
        "read_bytes",
        grow(0, 30),
        "write_bytes",
        grow(1, 28),
        "reads",
        grow(2, 12),
        "writes",
        grow(3, 10));
    line(
        "net,interface=eth0",
        "bytes_sent",
        grow(4, 24),
        "bytes_recv",
        grow(5, 24),
        "packets_sent",
        grow(6, 14),
        "packets_recv",
        grow(7, 14));
    line(
        "infiniband,device=mlx5_0,port=1",
        "port_xmit_data",
        grow(8, 32),
        "port_rcv_data",
        grow(9, 32),
        "port_xmit_packets",
        grow(10, 22),
        "port_rcv_packets",
        grow(11, 22));
  }

  private void gpus() {
    for (int gpu = 0; gpu < GPUS; gpu++) {
      line(
          "nvidia_smi,index=" + gpu + ",name=NVIDIA\\ A100",
          "utilization_gpu",
          (long) (levels[gpu] * random.nextInt(80, 101)),
          "memory_used",
          (long) (levels[gpu] * 70_000),
          "memory_total",
          81_920L,
          "temperature_gpu",
          random.nextLong(55, 60),
          "power_draw",
          (6000 + (int) (levels[gpu] * 25_000) + random.nextInt(2000)) / 100.0);
    }
  }

  private long grow(int counter, int bits) {
    counters[counter] += random.nextLong(1L << bits);
    return counters[counter];
  }

  private void line(String series, Object... pairs) {
    text.append(series).append(",host=").append(host);
    for (int i = 0; i < pairs.length; i += 2) {
      text.append(i == 0 ? ' ' : ',')
          .append(pairs[i])
          .append('=')
          .append(
              pairs[i + 1] instanceof Double fraction
                  ? NumberOutput.toString(fraction, true)
                  : pairs[i + 1] + (pairs[i + 1] instanceof Long ? "i" : ""));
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
