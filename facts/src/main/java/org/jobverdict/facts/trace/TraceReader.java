package org.jobverdict.facts.trace;

import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.regex.Pattern;
import org.jobverdict.facts.job.JobRecord;
import org.jobverdict.facts.sacct.SacctReader;
import org.jobverdict.facts.table.JobTable;
import org.jobverdict.facts.text.BadRecordException;
import org.jobverdict.facts.text.Line;
import org.jobverdict.facts.text.Lines;
import org.jobverdict.facts.text.Problems;
import org.jobverdict.facts.text.ReadOptions;
import org.jobverdict.facts.text.UnreadableInputException;
import org.jspecify.annotations.Nullable;

/** Reads one workload trace, which has a job on each line and comments between them. */
public final class TraceReader {
  private static final int MAX_LINES_TRIED = 10;
  private static final Pattern COMMENT = Pattern.compile("[;#]|VERSION\\b");
  private static final Pattern MAUI_VERSION = Pattern.compile("VERSION\\s+\\d+");

  private final TraceJobs jobs;
  private final Problems problems;

  private TraceReader(TraceJobs jobs, Problems problems) {
    this.jobs = jobs;
    this.problems = problems;
  }

  /** A reader for the input that begins with this text; null if it is no trace. */
  public static @Nullable TraceReader recognising(String head, Problems problems) {
    int tried = 0;
    for (Iterator<String> lines = head.lines().iterator();
        lines.hasNext() && tried < MAX_LINES_TRIED; ) {
      String line = lines.next().strip();
      TraceFields fields = new TraceFields(line);
      if (SwfJobs.isStart(line) || SwfJobs.fits(fields)) {
        return new TraceReader(new SwfJobs(problems), problems);
      } else if (MAUI_VERSION.matcher(line).matches()) {
        return new TraceReader(new MauiJobs(), problems);
      } else if (line.isEmpty() || COMMENT.matcher(line).lookingAt()) {
        continue;
      } else if (line.startsWith("{") || SacctReader.isHeader(line)) {
        return null;
      } else if (MauiJobs.fits(fields)) {
        return new TraceReader(new MauiJobs(), problems);
      }
      tried++;
    }
    return null;
  }

  public void read(InputStream in, ReadOptions options, JobTable table)
      throws IOException, UnreadableInputException {
    Lines lines = new Lines(in);
    boolean begun = false;
    for (Line line = lines.next(); line != null; line = lines.next()) {
      String text = line.text().strip();
      if (line.tooLong()) {
        problems.error(line.number(), Lines.TOO_LONG);
      } else if (COMMENT.matcher(text).lookingAt()) {
        jobs.comment(text, line.number());
      } else if (!text.isEmpty()) {
        TraceFields fields = new TraceFields(text);
        boolean title =
            !begun && !Character.isDigit(text.charAt(0)) && fields.size() < jobs.fields() / 2;
        if (fields.size() == jobs.fields() || !(title || line.terminalNoise())) {
          begun = true;
          add(fields, line.number(), options.clusterOf(null), table);
        }
      }
    }
  }

  private void add(TraceFields fields, long line, String cluster, JobTable table) {
    try {
      if (fields.size() != jobs.fields()) {
        throw new BadRecordException(
            "the line has "
                + fields.size()
                + " fields, and a job of this trace has "
                + jobs.fields());
      }
      JobRecord.Builder job = jobs.job(fields, cluster);
      if (job != null) {
        table.add(job.build());
      }
    } catch (BadRecordException e) {
      problems.error(line, e.getMessage());
    }
  }
}
