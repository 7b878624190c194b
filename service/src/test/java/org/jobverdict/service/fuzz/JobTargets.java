package org.jobverdict.service.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.queue.Capacity;
import org.jobverdict.facts.queue.QueueJob;
import org.jobverdict.facts.queue.QueuePeriod;
import org.jobverdict.facts.queue.QueueTally;
import org.jobverdict.facts.queue.QueueText;
import org.jobverdict.facts.read.JobReader;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.ReadProblem;
import org.jobverdict.service.web.Gzip;

/** The readers of job files. */
final class JobTargets {
  /** One with summer time. */
  static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

  private static final String COLUMNS = "--columns=";
  private static final List<String> ARCHIVE =
      List.of("c/cluster.json", "c/0/012/1/meta.json", "c/0/012/1/data.json");

  private JobTargets() {}

  /** A first line such as {@code --columns=JobID,State} stands for that flag. */
  static boolean file(byte[] input) throws Exception {
    String[] lines = new String(input, ISO_8859_1).split("\n", 2);
    boolean flag = lines.length == 2 && lines[0].startsWith(COLUMNS);
    List<String> columns =
        flag ? List.of(lines[0].substring(COLUMNS.length()).split(",")) : List.of();
    List<ReadProblem> problems = new ArrayList<>();
    JobReader reader =
        new JobReader(new ReadOptions(null, ZONE, columns, null, null), problems::add);
    reader.read("in", new ByteArrayInputStream(flag ? lines[1].getBytes(ISO_8859_1) : input));
    List<JobRecord> jobs = new ArrayList<>();
    for (int index = 0; index < reader.table().size(); index++) {
      jobs.addAll(reader.table().runs(index));
    }
    Judged.check(jobs);
    QueueText.json(
        QueueTally.report(
            () -> jobs.stream().map(QueueJob::of).filter(Objects::nonNull),
            new QueuePeriod(null, null, Period.ofYears(10), ZONE),
            new Capacity(2, 8)));
    return !jobs.isEmpty() && problems.isEmpty();
  }

  /** The input is the summary's JSON, since a change to its packed form only breaks a checksum. */
  static boolean jobstats(byte[] input) throws Exception {
    String comment = "|JS1:" + Base64.getEncoder().encodeToString(Gzip.pack(input)) + "\n";
    String dump =
        "JobID|State|Elapsed|NCPUS|NodeList|AdminComment\n"
            + ("1|COMPLETED|01:00:00|4|g[1-2]" + comment)
            + ("2|COMPLETED|01:00:00||" + comment);
    return file(dump.getBytes(ISO_8859_1));
  }

  /** The input is the files of an archive, with a line of dashes between them. */
  static boolean cockpit(byte[] input) throws Exception {
    String[] files = new String(input, ISO_8859_1).split("\n---\n", ARCHIVE.size());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (int i = 0; i < files.length; i++) {
        TarArchiveEntry entry = new TarArchiveEntry(ARCHIVE.get(i));
        entry.setSize(files[i].length());
        tar.putArchiveEntry(entry);
        tar.write(files[i].getBytes(ISO_8859_1));
        tar.closeArchiveEntry();
      }
    }
    return file(bytes.toByteArray());
  }
}
