package org.jobverdict.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jobverdict.cli.Attempt.MIB;
import static org.jobverdict.cli.Attempt.each;
import static org.jobverdict.cli.Attempt.packed;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Job files at their limits. Most begin with a sound job, which the rest must not cost. */
final class JobFileAttempts {
  private static final Attempt.Route IMPORT =
      new Attempt.Route("POST /api/v1/clusters/CLUSTER/imports");
  private static final String SACCT =
      "JobID|State|Elapsed|NCPUS|NodeList|AdminComment|SubmitLine\n1|COMPLETED|01:00:00|1|n1||x\n";
  private static final String ROW = "2|COMPLETED|01:00:00|1|n1||";
  private static final String LINES = "{\"id\":\"1\",\"cores\":1}\n{\"id\":\"2\",\"cores\":1}\n";
  private static final String DOCUMENT = "[\n{\"id\":\"1\",\"cores\":1},\n{\"id\":\"2\",\"x\":";
  private static final String SERIES = "{\"cpu_user\":{\"node\":{\"timestep\":60,\"series\":[";
  private static final String SAMPLES = "{\"hostname\":\"a\",\"data\":[";

  static final List<Attempt> PAST =
      List.of(
          packs("a long line", () -> packed(SACCT + ROW, "x", 4 * MIB, "\n"), "4 MiB"),
          packs("a line longer than the heap", () -> packed(SACCT, "x", 300 * MIB, ""), "4 MiB"),
          IMPORT.text(
              "lines above the header", () -> "x\n".repeat(101) + SACCT, 422, "limit of 100 lines"),
          tells("lines of a row", () -> SACCT + ROW + "x\n".repeat(1002), "limit of 1,000 lines"),
          tells(
              "delimiters in a row",
              () -> SACCT + ROW + "x|".repeat(2002) + "x\n",
              "2,000 delimiters"),
          tells("hosts", () -> onNodes("n[1-200001]"), "200,000 hosts"),
          tells("a host name", () -> onNodes("n".repeat(250) + "[100000]"), "255 characters"),
          tells("host names", () -> onNodes("n".repeat(245) + "[1-200000]"), "8 MiB"),
          tells("a user", () -> job("\"user\":\"" + "u".repeat(256) + "\""), "255 characters"),
          tells("attributes", () -> job(map("attributes", 101, "\"x\"")), "100 attributes"),
          tells("an attribute", () -> job(map("attributes", 1, text(4097))), "4096 characters"),
          tells("attributes together", () -> job(map("attributes", 3, text(3000))), "8,192"),
          tells("metrics", () -> job(map("metrics", 1001, "1")), "1000 metrics"),
          tells("a run time", () -> job("\"elapsedSeconds\":3200000000"), "100 years"),
          tells("cores", () -> job("\"cores\":1000000001"), "a billion"),
          tells("nesting", () -> job("\"x\":" + "[".repeat(32) + "]".repeat(32)), "32 levels"),
          packs("a job of a document", () -> packed(DOCUMENT, " ", 9 * MIB, "1}]"), "8 MiB"),
          tells("a Jobstats summary", () -> summary(packed("", " ", 8 * MIB + 1, "")), "8 MiB"),
          packs(
              "a meta.json",
              () -> packed("{\"numNodes\":1,\"startTime\":1,\"x\":", " ", 9 * MIB, "1}"),
              "8 MiB"),
          packs(
              "samples of a series",
              () -> archive(packed(SERIES + SAMPLES, "1,", 1_000_000, "1]}]}}}")),
              "1,000,000 samples"),
          packs(
              "samples in all",
              () -> archive(packed(SERIES, SAMPLES + "1,".repeat(999_000) + "1]},", 32, "]}}}")),
              "heap"));

  /** Within the limits of size, and yet far larger in memory than as text. */
  static final List<Attempt> COSTLY =
      List.of(
          tells("the widest job", () -> onNodes("n".repeat(34) + "[1-200000]"), "\"stored\":2"),
          packs("empty objects in a line", () -> objects(LINES + "{\"x\":", 4, "}\n"), "values"),
          packs("empty objects in a document", () -> objects(DOCUMENT, 8, "}]"), "values"),
          tells("empty objects in a summary", () -> summary(objects("", 8, "")), "values"),
          packs(
              "empty objects in a meta.json",
              () -> objects("{\"numNodes\":1,\"startTime\":1,\"x\":", 8, "}"),
              "values"),
          packs("many jobs with the longest line", () -> longLines(6), "\"stored\":7"),
          IMPORT.bytes(
              "steps of a job",
              () -> packed(SACCT, "1.0|FAILED|00:00:01|1|n1||\n", 2_000_000, ""),
              413,
              "heap"),
          packs(
              "steps of a job in a document",
              () ->
                  packed(
                      DOCUMENT + "1,\"steps\":[", "{\"step\":{\"id\":\"2.0\"}},", 1_000_000, "]}]"),
              "steps"));

  static final List<Attempt> CROWDS =
      List.of(
          packs("documents of empty objects", () -> objects(DOCUMENT, 8, "}]"), "values"),
          tells("summaries of empty objects", () -> summary(objects("", 1, "")), "no nodes"),
          tells("the widest jobs", () -> onNodes("n".repeat(34) + "[1-200000]"), "\"stored\":2"),
          packs("the longest lines", () -> longLines(1), "\"stored\":2"));

  private JobFileAttempts() {}

  /** A list of nearly so many MiB. */
  static byte[] objects(String head, int mebibytes, String tail) {
    return packed(head + "[", "{},", (mebibytes * MIB - 100_000) / 3, "{}]" + tail);
  }

  private static byte[] longLines(int count) {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (int i = 0; i < count; i++) {
      members.writeBytes(packed((i == 0 ? SACCT : "") + i + ROW + i, "x", 4 * MIB - 100, "\n"));
    }
    return members.toByteArray();
  }

  private static byte[] archive(byte[] data) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] meta =
        "{\"jobId\":1,\"cluster\":\"c\",\"numNodes\":1,\"startTime\":1700000000,\"duration\":600}"
            .getBytes(UTF_8);
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (byte[] file : List.of(meta, data)) {
        TarArchiveEntry entry =
            new TarArchiveEntry(file == meta ? "1/meta.json" : "1/data.json.gz");
        entry.setSize(file.length);
        tar.putArchiveEntry(entry);
        tar.write(file);
        tar.closeArchiveEntry();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static Attempt tells(String what, Supplier<String> file, String words) {
    return packs(what, () -> file.get().getBytes(UTF_8), words);
  }

  private static Attempt packs(String what, Supplier<byte[]> file, String words) {
    return IMPORT.bytes(what, file, 200, words);
  }

  private static String onNodes(String list) {
    return SACCT + "2|COMPLETED|01:00:00|1|" + list + "||x\n";
  }

  private static String summary(byte[] gzipped) {
    return SACCT
        + "2|FAILED|01:00:00|1|n1|JS1:"
        + Base64.getEncoder().encodeToString(gzipped)
        + "|x\n";
  }

  private static String job(String field) {
    return LINES + "{\"id\":\"3\"," + field + "}\n";
  }

  private static String map(String key, int size, String value) {
    return "\"" + key + "\":{" + each(size, ",", i -> "\"k" + i + "\":" + value) + "}";
  }

  private static String text(int length) {
    return "\"" + "x".repeat(length) + "\"";
  }
}
