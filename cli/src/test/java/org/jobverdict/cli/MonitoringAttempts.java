package org.jobverdict.cli;

import static org.jobverdict.cli.Attempt.MIB;
import static org.jobverdict.cli.Attempt.each;
import static org.jobverdict.cli.Attempt.packed;

import java.util.List;

/** Snapshots, series and the messages of hooks at their limits. */
final class MonitoringAttempts {
  private static final String CLUSTER = "POST /api/v1/clusters/CLUSTER";
  private static final Attempt.Route SNAPSHOT = new Attempt.Route(CLUSTER + "/snapshots");
  private static final Attempt.Route WRITE =
      new Attempt.Route("POST /write?db=CLUSTER&precision=s");
  private static final Attempt.Route HOOK = new Attempt.Route(CLUSTER + "/job-events");
  private static final String SINFO = "NODELIST|PARTITION|STATE\n";
  private static final String NODE = SINFO + "n1|p|idle\n";
  private static final String EVENTS = "NodeName|TimeStart|TimeEnd|State|Reason\n";
  private static final String BLANKS = " ".repeat(999) + "\n";
  private static final String TIME = " 1740824000\n";
  private static final String POINT = "system,host=n1 load1=1" + TIME;
  private static final String PROLOG = "SLURM_SCRIPT_CONTEXT=prolog_slurmctld\nSLURM_JOB_ID=1\n";

  static final List<Attempt> PAST =
      List.of(
          SNAPSHOT.bytes("a line of it", () -> packed(NODE, "x", 4 * MIB + 1, "\n"), 422, "4 MiB"),
          SNAPSHOT.text("a host list", () -> SINFO + "n[1-200001]|p|idle\n", 422, "200,000"),
          SNAPSHOT.text(
              "mentions", () -> SINFO + "n[1-1000]|p|idle\n".repeat(2001), 422, "2,000,000"),
          SNAPSHOT.text(
              "partitions of a node",
              () -> SINFO + each(1001, "", i -> "n1|p" + i + "|idle\n"),
              422,
              "1,000 partitions"),
          SNAPSHOT.text("bad records", () -> NODE + "n[|p|idle\n".repeat(1001), 422, "1,000 bad"),
          SNAPSHOT.text(
              "lines above its header", () -> "x\n".repeat(11) + NODE, 422, "limit of 10 lines"),
          new Attempt.Route(CLUSTER + "/snapshots?at=1989-12-31")
              .text("its time", () -> NODE, 400, "1990"),
          new Attempt.Route(CLUSTER + "/services")
              .text(
                  "services",
                  () ->
                      "{\"services\":["
                          + each(1001, ",", i -> "{\"name\":\"s" + i + "\",\"state\":\"ok\"}")
                          + "]}",
                  422,
                  "1000 services"),
          WRITE.bytes("a write", () -> packed(POINT, "\n", 25_000_000, ""), 413, "25000000 bytes"),
          WRITE.text("series of a node", () -> cores(60_000), 400, "100000 series"),
          WRITE.text("a line of series", () -> "x".repeat(65_538) + " a=1\n", 400, "65536"),
          WRITE.text(
              "a node of series",
              () -> POINT.replace("n1", "n".repeat(256)),
              400,
              "255 characters"),
          WRITE.text("the time of series", () -> "system,host=n1 load1=1 1\n", 400, "1990"),
          HOOK.text(
              "a hook's message", () -> PROLOG + "X=" + "x".repeat(256 << 10), 413, "256 KiB"),
          HOOK.text("a hook's time", () -> PROLOG + "TIME=4000000000\n", 422, "TIME"));

  static final List<Attempt> COSTLY =
      List.of(
          SNAPSHOT.bytes(
              "a snapshot too large for this heap",
              () -> packed(NODE, BLANKS, 134_000, ""),
              413,
              "heap"),
          SNAPSHOT.bytes(
              "a large snapshot", () -> packed(NODE, BLANKS, 40_000, ""), 200, "\"nodes\":1,"),
          SNAPSHOT.text("the most nodes", () -> SINFO + "n[1-200000]|p|down\n", 413, "heap"),
          SNAPSHOT.text("many nodes", () -> SINFO + "n[1-50000]|p|down\n", 200, "\"nodes\":50000"),
          SNAPSHOT.text(
              "many nodes in many partitions",
              () ->
                  "{\"nodes\":[{\"name\":\"n[1-50000]\",\"state\":\"idle\",\"partitions\":["
                      + each(1000, ",", i -> "\"p" + i + "\"")
                      + "]}]}",
              413,
              "heap"),
          SNAPSHOT.text(
              "many nodes with a long reason",
              () -> "NODELIST|STATE|REASON\nn[1-20000]|down|" + "x".repeat(100_000) + "\n",
              413,
              "heap"),
          SNAPSHOT.text("the most events", () -> events(2000), 413, "heap"),
          SNAPSHOT.text("many events", () -> events(50), 200, "\"events\":50000"),
          SNAPSHOT.bytes(
              "empty objects in a snapshot",
              () -> JobFileAttempts.objects("{\"nodes\":[{\"state\":", 16, "}]}"),
              422,
              "values"),
          WRITE.bytes("the largest write", () -> largestWrite(""), 204, ""),
          WRITE.bytes(
              "the same with a wide letter", () -> largestWrite("# \u20ac\r\n"), 413, "heap"),
          WRITE.text("a write of too many nodes", () -> hosts(100_000), 413, "heap"),
          WRITE.text("a write of many nodes", () -> hosts(20_000), 204, ""));

  static final List<Attempt> CROWDS =
      List.of(
          SNAPSHOT.bytes("large snapshots", () -> packed(NODE, BLANKS, 40_000, ""), 200, "nodes"),
          SNAPSHOT.text("the most nodes", () -> SINFO + "n[1-200000]|p|down\n", 413, "heap"),
          WRITE.bytes("the largest writes", () -> largestWrite(""), 204, ""));

  private MonitoringAttempts() {}

  private static byte[] largestWrite(String head) {
    return packed(head, POINT + "#" + BLANKS, 24_990_000 / (POINT.length() + 1001), "");
  }

  private static String cores(int count) {
    return each(count, "", i -> "cpu,host=n1,cpu=cpu" + i + " usage_idle=1,usage_iowait=0" + TIME);
  }

  private static String hosts(int count) {
    return each(count, "", i -> "system,host=n" + i + " load1=1" + TIME);
  }

  /** So many for each of a thousand nodes. */
  private static String events(int count) {
    return EVENTS
        + each(
            count,
            "",
            i ->
                "n[1-1000]|%d|%d|DOWN|fan\n".formatted(1740824000 + 100 * i, 1740824050 + 100 * i));
  }
}
